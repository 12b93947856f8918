"""Plays at the browser table as a person would: by pointing at cards and buttons."""

import json
import time
from urllib.parse import urlsplit

from tests.support.web import PATIENCE

# A point where the element can be hit, since the cards of a fan overlap. Playwright's own clicks
# aim at the middle, and wait two frames each.
_POINT = """selector => {
  const element = document.querySelector(selector);
  if (!element) return null;
  element.scrollIntoView({block: "nearest", inline: "nearest"});
  const box = element.getBoundingClientRect();
  for (const x of [box.left + box.width / 2, box.left + 7]) {
    for (const y of [box.top + box.height / 2, box.top + 7]) {
      if (element.contains(document.elementFromPoint(x, y))) return [x, y];
    }
  }
  return null;
}"""
_BUTTONS = """() => [...document.querySelectorAll("#dock button.move:not(.barred)")]
  .map((button) => button.dataset.key)"""
_IS_AT = """([move, waiting]) => Number(document.querySelector("#log").dataset.move) >= move
  && document.querySelectorAll(".player.waiting").length === waiting"""
_QUESTION = """last => {
  const {ticket} = document.querySelector("#dock").dataset;
  return ticket && ticket !== last && !("busy" in document.body.dataset) && ticket;
}"""
_SEND = """async ([move, ticket]) => {
  const {ask} = await import("/static/connection.js");
  return ask({type: "move", move, ticket});
}"""
_SET_DRAWING = """async on => {
  const {ui} = await import("/static/state.js");
  const {fit} = await import("/static/fit.js");
  window.redraw ??= ui.redraw;
  ui.redraw = on ? redraw : () => {};
  if (on) redraw(), fit();
}"""


def _has_amount(offer, move):
    return "amount" in offer and not offer["reasons"] and move.startswith(offer["amount"]["before"])


class Visitor:
    def __init__(self, browser, link, phone=False, hurried=False, still=False):
        """Only a `hurried` page takes forced steps. A `still` one's clock waits to be wound on."""
        size = {"width": 390, "height": 760} if phone else {"width": 1280, "height": 760}
        context = browser.new_context(
            viewport=size, has_touch=phone, is_mobile=phone, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE * 1000)
        self.page = page = context.new_page()
        self.heard, self.faults, self.parts, self.played = [], [], {}, {}
        self._is_phone, self._ticket, self._site = phone, None, urlsplit(link).netloc
        self._is_drawing = True
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._on_console)
        page.on("request", self._on_request)
        page.on("websocket", self._on_socket)
        if not hurried:
            page.add_init_script('localStorage.setItem("always ask", "yes")')
        if still:
            page.clock.install(time=0)
            page.clock.pause_at(1000)
        page.goto(link)
        page.wait_for_selector(".board")

    def stop_painting(self):
        """The page is still laid out, and the pointer still hits what lies under it."""
        self.page.evaluate("() => { document.documentElement.style.opacity = 0; }")

    def set_drawing(self, on):
        """A page that is not drawing still takes in all its news."""
        if on != self._is_drawing:
            self._is_drawing = on
            self.page.evaluate(_SET_DRAWING, on)

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _on_request(self, request):
        if urlsplit(request.url).netloc != self._site:
            self.faults.append(request.url)

    def _on_socket(self, socket):
        socket.on("framereceived", self._on_frame)
        socket.on("framesent", self._on_frame_sent)

    def _on_frame_sent(self, text):
        if (request := json.loads(text))["type"] in ("move", "pick"):
            self.played[request["ticket"]] = request["move"]

    def _on_frame(self, text):
        self.heard.append(text)
        self.parts |= json.loads(text)

    def wait(self, expression, argument=None):
        """For a function of the page to give something."""
        found = self.page.evaluate(expression, argument)
        return found or self.page.wait_for_function(expression, arg=argument).json_value()

    def wait_for_question(self):
        self._ticket = self.wait(_QUESTION, self._ticket)
        self._wait_for_frames(lambda: self._asked == self._ticket)
        return self.parts["question"]

    def see_question(self):
        """The question that `play` will answer next."""
        last, question = self._ticket, self.wait_for_question()
        self._ticket = last
        return question

    def _wait_for_frames(self, test):
        deadline = time.monotonic() + PATIENCE
        while not test():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(10)

    def catch_up(self, game, seat):
        """So that news of another's move does not shift a card from under the pointer."""
        types = [entry["type"] for entry in game.changes(seat)]
        last = max((n for n, type_ in enumerate(types) if type_ == "move"), default=0)
        self.page.keyboard.press("Shift")  # Any key ends a moment.
        self.wait(_IS_AT, [types[:last].count("pause"), len(game.waiting)])

    def pick(self, card_id):
        point = self.wait(_POINT, f"button.card[data-id={json.dumps(card_id, ensure_ascii=False)}]")
        (self.page.touchscreen.tap if self._is_phone else self.page.mouse.click)(*point)

    def place(self, place_id):
        """Clicks a pile or a space, through the button that covers it."""
        selector = f":has(> button.place[data-id={json.dumps(place_id, ensure_ascii=False)}])"
        self.page.mouse.click(*self.wait(_POINT, selector))

    def play(self, move):
        """Picks the move's cards and places, and presses the buttons that lead to it.

        A list has the picks of one choice of several cards, or of a payment.
        """
        question = self.wait_for_question()
        if question["payment"]:
            return self._pay(move, question["payment"]["sources"])
        offers = {offer["move"]: offer for offer in question["offers"]}
        if isinstance(move, list):
            picks = [{"set": [offers[one]["picks"][0] for one in move]}]
            action = offers[move[0]]["action"]
            offers = {",".join(move): {"move": ",".join(move), "action": action, "picks": picks}}
        offer = offers.get(move if isinstance(move, str) else ",".join(move))
        offer = offer or next(one for one in offers.values() if _has_amount(one, move))
        picks, picked = offer["picks"], []
        for part in (part for pick in picks for part in pick.get("set", [pick])):
            if "cards" in part:
                free = [one for one in part["cards"] if one not in picked]
                picked.append((free or part["cards"])[-1])
                self.pick(picked[-1])
        for pick in picks:
            if "places" in pick:
                self.place(pick["places"][0])
        if amount := offer.get("amount"):
            box = self.page.locator(f"form[data-key={json.dumps(offer['move'])}] > input")
            box.fill(move.removeprefix(amount["before"]).removesuffix(amount["after"]))
        for pick in picks:
            if "seat" in pick:
                self.page.mouse.click(
                    *self.wait(_POINT, f'button.avatar[data-seat="{pick["seat"]}"]')
                )
                break

        def likeness(key):
            alike = [a == b for a, b in zip(offers[key]["picks"], picks, strict=False)]
            return offers[key]["action"] == offer["action"], key == offer["move"], alike

        for _ in range(len(picks) + 1):
            if self._has_played():
                break
            key = max(self.page.evaluate(_BUTTONS), key=likeness)
            # Not a tap: two quick ones in one place are a double tap, which makes one move.
            selector = f"#dock button.move[data-key={json.dumps(key, ensure_ascii=False)}]"
            self.page.mouse.click(*self.wait(_POINT, selector))
        return self._wait_until_played(move)

    def _pay(self, moves, sources):
        boxes = self.page.locator(".payment input")
        for number, move in enumerate(moves):
            boxes.nth(number).fill(move.removesuffix(sources[number]["after"]).split()[1])
        self.page.mouse.click(*self.wait(_POINT, ".payment button.move"))
        self._wait_until_played(moves)

    def _wait_until_played(self, move):
        self._wait_for_frames(lambda: self._ticket in self.played)
        assert self.played[self._ticket] == move
        self.wait('() => !("busy" in document.body.dataset)')

    def send(self, move):
        """Answers the page's next question through its own connection, with no pointing."""
        self._wait_for_frames(lambda: self._asked not in (None, *self.played))
        self._ticket = self._asked
        assert self.page.evaluate(_SEND, [move, self._ticket]) is None
        self._wait_for_frames(lambda: self._ticket in self.played)

    @property
    def _asked(self):
        return (self.parts["question"] or {}).get("ticket")

    def _has_played(self):
        return self.page.evaluate(
            """ticket => "busy" in document.body.dataset
              || document.querySelector("#dock").dataset.ticket !== ticket""",
            self._ticket,
        )

    def play_as(self, bot, game, seat, move):
        """Makes the move in the page and in the game. The bot makes the picks that belong to it."""
        while True:
            question, made = self.see_question(), [move]
            most = question["several"][1] if question["several"] and move != "skip" else 0
            due = question["payment"]["due"] - move.args[0] if question["payment"] else 0
            game.play(seat, move)
            while due or (len(made) < most and made[-1] != "skip" and seat in game.waiting):
                made.append(bot.choose(game, seat))
                game.play(seat, made[-1])
                due -= made[-1].args[0] if due else 0
            is_list = most or question["payment"]
            self.play([one for one in made if one != "skip"] if is_list else move)
            self._wait_for_frames(lambda: self._asked != self._ticket)
            if not (self.parts["question"] or {}).get("held"):
                return
            move = bot.choose(game, seat)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, name):
        return self.page.locator(f'#felt button.card[data-name="{name}"]')
