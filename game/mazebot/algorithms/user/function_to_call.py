"""Decide which function of a user's file to call, without running the file.

The rule:
- A `def` that cannot take the function's arguments is a helper, and does not count.
- If the file has one of `choose`, `drive` and `plan`, that is called.
- If it has more, the `def choose` or the `def drive` is called. With both or neither, the file is
  refused.
"""

import ast
import symtable

from mazebot.core.errors import BadInputError

CHOOSE = "choose"
DRIVE = "drive"
PLAN = "plan"
PARAMETERS = {CHOOSE: ["place", "ways"], DRIVE: ["scan", "odom"], PLAN: ["maze"]}


def function_to_call(source: str, tree: ast.Module) -> str:
    """Return the function's name. `tree` is the parsed source."""
    defs = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    symbols = symtable.symtable(source, "", "exec").get_symbols()
    bound = {one.get_name() for one in symbols if one.is_assigned() or one.is_imported()}
    present = [name for name in PARAMETERS if name in bound]
    counted = [name for name in present if name not in defs or _takes_arguments(defs[name])]
    if len(counted) == 1:
        return counted[0]
    if not counted:
        forms = [f"{name}({', '.join(PARAMETERS[name])})" for name in present or PARAMETERS]
        raise BadInputError(f"it must define {' or '.join(forms)}")
    preferred = [name for name in counted if name != PLAN and name in defs]
    if len(preferred) != 1:
        raise BadInputError(
            f"it has {' and '.join(counted)}, so it is not clear which one to call; "
            "give the helper another name"
        )
    return preferred[0]


def _takes_arguments(function: ast.FunctionDef) -> bool:
    if function.decorator_list:
        return True  # a decorator may change the parameters
    count = len(PARAMETERS[function.name])
    parameters = function.args.posonlyargs + function.args.args
    if count < len(parameters) - len(function.args.defaults):
        return False
    return count <= len(parameters) or function.args.vararg is not None
