// The way from a company's or a good's card to its page.
import type { VNode } from "preact";
import { pageAddress } from "../../address";
import type { Page } from "../../net/session";
import type { CardPartProps } from "./part";

const linkTo = (page: Page["page"], text: string) =>
  function PageLink({ game, id, lines }: CardPartProps): VNode | null {
    if (lines.some(({ subject }) => subject === "school")) return null;
    const open = (): void => game.address.open(pageAddress({ page, id }));
    return (
      <button type="button" class="plain part" onClick={open}>
        {text}
      </button>
    );
  };

export const CompanyPageLink = linkTo("company", "Its books, staff, customers and rivals");
export const ChainPageLink = linkTo("chain", "Its chain, from field to shop");
