// The host's screen until the friend comes: the link, and the way by which it leads here.

import { button, html, redrawer, setText } from "../../dom";
import type { Send } from "../../link";
import { Choice } from "../../parts/choices";
import { line, offerValue, textField } from "../../parts/fields";
import { copyButton } from "../../parts/transfer";
import type { Invite, Services } from "../../protocol";

const ROUTES = { network: "Same network", internet: "Across the internet" };

export class LinkField {
  readonly #field = textField({ readonly: "" });
  readonly #copy = copyButton("Copy", this.#field, () => this.#field.value);
  readonly #share = button({ class: "t4-button t4-primary" }, () => this.#openSheet(), "Send");
  readonly element = line(labelled("Invite link", this.#field), this.#copy, this.#share);

  update(link: string | null): void {
    this.element.hidden = !link;
    this.#share.hidden = !link || !navigator.canShare?.({ url: link });
    if (this.#field.value !== (link ?? "")) this.#field.value = link ?? "";
  }

  /** The system's own, as on a phone. */
  async #openSheet(): Promise<void> {
    try {
      await navigator.share({ title: "Play Tilt Four with me", url: this.#field.value });
    } catch (error) {
      if ((error as Error).name !== "AbortError") this.#copy.click();
    }
  }
}

export class Lobby {
  readonly element: HTMLElement;
  readonly linkSlot = html("div");
  readonly #route: Choice<Invite["route"]>;
  readonly #note = html("div", { class: "t4-invite-note", "aria-live": "polite" });
  readonly #qrCode = html("img", { class: "t4-qr", alt: "The link as a QR code" });
  readonly #overrule: HTMLButtonElement;
  readonly #addresses = html("select", {
    class: "t4-input t4-menu",
    "aria-label": "This machine's networks",
  });
  readonly #listAddresses = redrawer<string[]>(this.#addresses, (addresses) => [
    html("option", { hidden: "" }),
    ...addresses.map((address) => html("option", {}, address)),
  ]);
  readonly #address: HTMLInputElement;
  readonly #network: HTMLElement;
  readonly #services: Record<keyof Services, HTMLInputElement>;
  readonly #connect: HTMLButtonElement;
  readonly #internet: HTMLElement;
  readonly #change: HTMLButtonElement;

  readonly #isSite: boolean;

  /** A site has one route, is its own guest page, and folds the other services away. */
  constructor(send: Send, isSite: boolean) {
    this.#isSite = isSite;
    this.#route = new Choice("Where your friend is", ROUTES, (route) =>
      send({ type: "setRoute", route }),
    );
    this.#route.element.hidden = isSite;
    this.#overrule = button(
      { class: "t4-button" },
      () => send({ type: "showLink" }),
      "Show the link anyway",
    );

    // A long link makes a dense code, which a camera needs larger.
    this.#qrCode.addEventListener("load", () => {
      this.#qrCode.style.minWidth = `min(100%, ${2 * this.#qrCode.naturalWidth}px)`;
    });

    const setAddress = () => send({ type: "setAddress", address: this.#address.value });
    this.#address = textField({}, setAddress);
    this.#addresses.addEventListener("change", () => {
      this.#address.value = this.#addresses.value;
      this.#addresses.selectedIndex = 0;
      void setAddress();
    });
    this.#network = line(
      labelled("Address", this.#address),
      this.#addresses,
      button({ class: "t4-button" }, setAddress, "Use"),
    );

    const setServices = (connect: boolean) => {
      const { broker, ice, page } = this.#services;
      void send({
        type: "setServices",
        connect,
        broker: broker.value,
        ice: ice.value,
        page: page.value,
      });
    };
    this.#services = {
      broker: textField({}),
      ice: textField({ placeholder: "None" }),
      page: textField({ placeholder: "None: notebooks only" }),
    };
    this.#connect = button(
      { class: "t4-button t4-primary" },
      () => setServices(true),
      isSite ? "Make a link" : "Contact them and make a link",
    );
    const fields = html(
      "div",
      { class: "t4-stack" },
      labelled("Broker", this.#services.broker),
      labelled("ICE servers", this.#services.ice),
      ...(isSite ? [] : [labelled("Guest page", this.#services.page)]),
    );
    const fold = html("details", { class: "t4-services" }, html("summary", {}, "Services"), fields);
    const change = () => {
      fold.open = true;
      setServices(false);
    };
    this.#change = button({ class: "t4-button" }, change, "Change the services");
    const form = isSite ? [this.#connect, fold] : [fields, this.#connect];
    this.#internet = html("div", { class: "t4-stack" }, ...form);
    this.#internet.addEventListener("change", () => setServices(false));

    this.element = html(
      "div",
      { class: "t4-stack t4-lobby" },
      this.#route.element,
      this.#note,
      this.#network,
      this.#internet,
      this.#overrule,
      this.linkSlot,
      this.#qrCode,
      line(
        this.#change,
        button({ class: "t4-button t4-wide" }, () => send({ type: "leave" }), "Cancel"),
      ),
    );
  }

  update(invite: Invite): void {
    const isLocal = invite.route === "network";
    this.#route.update(invite.route);
    setText(this.#note, invite.note);
    this.#note.classList.toggle("t4-warning", invite.isTrouble);
    this.#overrule.hidden = !invite.canOverrule;
    this.#qrCode.hidden = !invite.qrCode;
    if (invite.qrCode && this.#qrCode.src !== invite.qrCode) this.#qrCode.src = invite.qrCode;

    this.#network.hidden = !isLocal || invite.addresses.length === 0;
    offerValue(this.#address, invite.address);
    this.#listAddresses(invite.addresses);

    this.#internet.hidden = !invite.services;
    this.#change.hidden = isLocal || !invite.link || (this.#isSite && !invite.isTrouble);
    for (const name of ["broker", "ice", "page"] as const) {
      if (invite.services) offerValue(this.#services[name], invite.services[name]);
    }
  }
}

function labelled(label: string, field: HTMLElement): HTMLElement {
  return html("label", { class: "t4-captioned" }, html("span", {}, label), field);
}
