"""Puts secrets into a finished ruleset. They change what players know, and nothing of the game."""

import re

from tests.reference.generator.places import PlacesWriter

_HOME = re.compile(r"(table|player|card)( Tool| Box)?:$")
# Neither a pile nor what only a card's row can say.
_FIELD = re.compile(r"    (?!size|edge|back|each)(\w+): (?!.*(pile|grid) of)")
_PICK = re.compile(r"( chooses | may choose |^action \w+\(|, )(?=x\d+ in )")
_OWNED_VALUE = re.compile(r"^shown (?=value \w+\(x\d+: (Player|Card))")
_SETTING = re.compile(r"( +)(?:set|increase|decrease) ((?:[\w ]+\.)?(\w+))(\[\w+\])? (?:to|by) ")
_AUDIENCES = ("nobody", "owner", "owner", "others")


class SecretsWriter(PlacesWriter):
    def with_secrets(self, text):
        lines, home, hidden = [], None, {}
        for line in text.splitlines():
            if not line.startswith(" "):
                home = _HOME.match(line)
            if home and (field := _FIELD.match(line)):
                if field[1] not in hidden:
                    audiences = _AUDIENCES[: 1 if home[1] == "table" else None]
                    hidden[field[1]] = self.pick(audiences) if self.chance(60) else None
                line += f", seen by {hidden[field[1]]}" if hidden[field[1]] else ""
            elif line.startswith("action ") or " choose" in line:
                line = _PICK.sub(lambda found: found[0] + "secret " * self.chance(60), line)
            elif _OWNED_VALUE.match(line):
                line = _OWNED_VALUE.sub(f"shown to {self.pick(_AUDIENCES[1:])} ", line)
            lines.append(line)
            if (set_ := _SETTING.match(line)) and hidden.get(set_[3]) and " for " not in line:
                lines += self.show_field(set_[1], set_[2] + (set_[4] or "") * self.chance(50))
        return "\n".join(lines) + "\n"

    def show_field(self, indent, place):
        audience = self.pick(("", " to player 1", " to others(player 1)"))
        return [f"{indent}show {place}{audience}"] * self.chance(30)
