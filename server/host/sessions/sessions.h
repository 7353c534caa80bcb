/* server/host/sessions/sessions.h
 *
 * What the server does for its clients, from their greeting to their frames and pages.
 */
#pragma once
#include "host/replies.h"

/* Deals with everything that clients have sent. */
void sessions_receive(Server *server);
/* Lets go of the sessions of a Net that has stopped. */
void sessions_end(Server *server);

void admission_greet(Server *server, Session *session, const NetEvent *opening);
/* Brings a joined session into line with the access tables, dismissing it if need be. */
void admission_review(Server *server, Session *session);
/* The row of a token's link, also of one that `borough link` has just made, or NO_ROW. */
Row admission_find_link(Server *server, const char *token);
/* Gives the role as of now, or the reason why there is none. Returns 0 or the code to close with.
 */
CloseCode admission_judge(const World *world, Credentials credentials, Role *role, Error *error);
/* Each fills in the words, and returns the code to close with. */
CloseCode admission_refuse_banned(Error *error);
CloseCode admission_refuse_link(const World *world, Row link, Error *error);
bool is_host_link(const World *world, Id link);

/* Gives a session its name, or tells it why not. */
void joining_hear(Server *server, Session *session, const JoinMessage *request);

/* Previews, answers, runs or refuses a command, and sees that its sender is told. */
void requests_hear(Server *server, Session *session, const CommandMessage *message);

/* Refuses a LAB_COMMAND, or sees that it is answered: now, or by a child process. */
bool query_queue_ask(Server *server, Session *session, const CommandMessage *message,
                     const Command *command, Error *error);
/* Starts those whose turn has come, and sends what is ready. */
void query_queue_advance(Server *server);
/* Calls off a session's. */
void query_queue_forget(Server *server, const Session *session);
/* Calls them all off, and waits for their processes. */
void query_queue_end(Server *server);

void presence_point(Session *session, const CursorMessage *cursor);
void presence_ping(Server *server, const Session *session, Point at);
/* Sends the frames if they are due. Returns when to call again. */
double presence_send_frames(Server *server, double now_s);
/* Sends every client a frame at once, in which no layer lags behind the town. */
void presence_send_fresh_frames(Server *server);

/* Answers the pages that are waiting, for a short while. Returns when to call again. */
double pages_answer(Server *server);
void metrics_write(const Server *server, Text *out);
