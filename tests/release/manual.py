"""What docs/api.md promises, read from its tables."""

import inspect
import re

import ohhell_tutor as oh
from tests.manual_pages import page

PAGE = page("api.md")
TRAITS = PAGE.partition("| Widget | Traits |")[2].partition("\n\n")[0]
EXPORTS = {name: getattr(module, name) for module in (oh, oh.widgets) for name in module.__all__}


def promised():
    """Each documented name, such as "Position.view", with its signature if it has one."""
    found = {}
    for section in re.split(r"^#+ ", PAGE, flags=re.MULTILINE):
        table = re.search(r"^\| (Member|Function|Class) \|.*\n((?:\|.*\n)+)", section, re.MULTILINE)
        if not table:
            continue
        owners = section.partition("\n")[0].split(" and ") if table[1] == "Member" else []
        found |= {owner: "" for owner in owners if owner not in found}
        cells = " ".join(row.split("|")[1] for row in table[2].splitlines())
        for name, signature in re.findall(r"`(\w+)([^`]*)`", cells):
            is_member = owners and name not in owners
            paths = [f"{owner}.{name}" for owner in owners] if is_member else [name]
            found |= dict.fromkeys(paths, signature)
    for owners, traits in re.findall(r"^\| (`.*?) \| (.*) \|$", TRAITS, re.MULTILINE):
        for owner in re.findall(r"\w+", owners):
            members = re.findall(r"`([a-z_]+)([^`]*)`", traits)
            found |= {f"{owner}.{name}": signature for name, signature in members}
    return found


def find(path):
    """The object with this name, a dataclass's field included, or None."""
    name, _, member = path.partition(".")
    owner = EXPORTS.get(name)
    if not member:
        return owner
    return getattr(owner, "__dataclass_fields__", {}).get(member) or getattr(owner, member, None)


def parameters(thing):
    """What a call of this function, method or class takes."""
    signature = inspect.signature(thing.__init__ if inspect.isclass(thing) else thing)
    return [each for each in signature.parameters.values() if each.name != "self"]
