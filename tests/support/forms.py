"""A page's forms, as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    action: str = ""
    method: str = "get"
    fields: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)  # what each one that can be pressed adds
    choices: dict = field(default_factory=dict)  # of each drop-down

    def __contains__(self, verb):
        return {"do": verb} in self.buttons


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.open, self.select = {}, Form(), None

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, value = has.get("name"), has.get("value") or ""
        form = self.forms.setdefault(has["form"], Form()) if "form" in has else self.open
        if tag == "form":
            self.open = self.forms.setdefault(has.get("id", len(self.forms)), Form())
            self.open.action, self.open.method = has.get("action", ""), has.get("method", "get")
        elif tag == "button" and not has.keys() & {"disabled", "hidden"} and "type" not in has:
            form.buttons.append({name: value} if name else {})
        elif tag == "select":
            self.select = name
        elif tag == "option":
            form.choices.setdefault(self.select, []).append(value)
            if "selected" in has or self.select not in form.fields:
                form.fields[self.select] = value
        elif tag == "input" and name:
            if has.get("type") not in ("checkbox", "radio"):
                form.fields[name] = value
            elif "checked" in has:
                form.fields[name] = value or "on"

    def handle_endtag(self, tag):
        if tag == "form":
            self.open = Form()


def forms_in(html):
    """Those that post."""
    reader = _Reader()
    reader.feed(html)
    return [form for form in reader.forms.values() if form.method == "post"]
