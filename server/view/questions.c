#include "view/questions.h"

bool is_question(const Command *command)
{
    return command->kind == COMMAND_show;
}

bool question_answer(const World *world, const Command *command, Text *answer, Error *error)
{
    (void)world, (void)command, (void)answer;
    return error_set(error, "there is no such card");
}
