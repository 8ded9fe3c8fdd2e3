"""Eight values at a time: vector types for kernels, with their arithmetic.

LLVM vectorises long, simple loops by itself, but not the short spans and table look-ups that a renderer is made of.
These types map to its portable vectors, so they run on any processor. Operators, `min`, `max`, `abs` and `math.sqrt`
work on them, and a scalar operand is spread over the lanes in their precision. Where it makes sense the functions
here also take plain scalars, so one helper serves both.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
Lanes = Any
"""In annotations: eight floats, integers or truth values."""

INDEX = ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, scalar: Any, element: Any) -> None:
        self.scalar, self.vector = scalar, ir.VectorType(element, LANES)
        super().__init__(f"Lanes({scalar})")


FLOATS = LanesType(types.float32, ir.FloatType())
INTS = LanesType(types.int32, INDEX)
MASK = LanesType(types.boolean, ir.IntType(1))


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: LanesType) -> None:
        super().__init__(manager, lanes_type, lanes_type.vector)


def shuffle(builder: Any, first: Any, second: Any, order: Any) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(INDEX, len(order)), list(order)))


def widen(context: Any, builder: Any, value: Any, given: Any, wanted: LanesType) -> Any:
    """A scalar or lanes, as lanes of the wanted type."""
    if given == wanted:
        return value
    if given == INTS and wanted == FLOATS:
        return builder.sitofp(value, FLOATS.vector)
    scalar = context.cast(builder, value, given, wanted.scalar)
    single = builder.insert_element(ir.Constant(wanted.vector, ir.Undefined), scalar, INDEX(0))
    return shuffle(builder, single, single, [0] * LANES)


def _common_type(*operands: Any) -> LanesType:
    if any(operand == FLOATS or isinstance(operand, types.Float) for operand in operands):
        return FLOATS
    return MASK if MASK in operands else INTS


def _widen_all(context: Any, builder: Any, values: Any, given: Any, wanted: LanesType) -> list[Any]:
    return [widen(context, builder, value, kind, wanted) for value, kind in zip(values, given, strict=True)]


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *operands: Any) -> Any:
        signature = ir.FunctionType(FLOATS.vector, [FLOATS.vector] * len(operands))
        function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}f32")
        return builder.call(function, operands)

    return emit


def _define(function: Any, arity: int, on_floats: Any, on_integers: Any, result: LanesType | None = None) -> None:
    def result_type(*operands: Any) -> LanesType | None:
        if any(isinstance(operand, LanesType) for operand in operands):
            return result or _common_type(*operands)
        return None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        common = _common_type(*signature.args)
        emit = on_floats if common == FLOATS else on_integers
        return emit(builder, *_widen_all(context, builder, values, signature.args, common))

    type_callable(function)(lambda _: (lambda a: result_type(a)) if arity == 1 else (lambda a, b: result_type(a, b)))
    mixtures = [(LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)]
    for operands in [(LanesType,)] if arity == 1 else mixtures:
        lower_builtin(function, *operands)(lower)


def _comparisons(symbol: str) -> tuple[Any, Any]:
    return lambda ops, a, b: ops.fcmp_ordered(symbol, a, b), lambda ops, a, b: ops.icmp_signed(symbol, a, b)


def _choosing(compare: Any) -> Any:
    return lambda ops, a, b: ops.select(compare(ops, a, b), a, b)


_Ops = ir.IRBuilder
for _name, _on_floats, _on_integers in (
    ("add", _Ops.fadd, _Ops.add),
    ("sub", _Ops.fsub, _Ops.sub),
    ("mul", _Ops.fmul, _Ops.mul),
    ("truediv", _Ops.fdiv, None),
    ("and", None, _Ops.and_),
    ("or", None, _Ops.or_),
    ("lshift", None, _Ops.shl),
    ("rshift", None, _Ops.ashr),
):
    for _form in (f"__{_name}__", f"__i{_name}__"):
        _define(getattr(operator, _form), 2, _on_floats, _on_integers)
for _name, _symbol in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">="), ("eq", "=="), ("ne", "!=")):
    _define(getattr(operator, _name), 2, *_comparisons(_symbol), MASK)
for _function, _symbol in ((min, "<"), (max, ">")):
    _define(_function, 2, *map(_choosing, _comparisons(_symbol)))
_define(operator.neg, 1, _Ops.fneg, _Ops.neg)
_define(operator.invert, 1, None, _Ops.not_)
_define(abs, 1, _llvm("fabs"), None)
_define(math.sqrt, 1, _llvm("sqrt"), None)


def _on_lanes(result: Any, given: tuple[Any, ...], wanted: LanesType, emit: Callable[..., Any]) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_widen_all(context, builder, values, given, wanted))

    return result(*given), lower


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """A scalar in every lane."""
    return _on_lanes(_common_type(value), (value,), _common_type(value), lambda ops, lanes: lanes)


@intrinsic
def lane_numbers(_: Any) -> Any:
    """0 to 7."""
    return INTS(), lambda *_: ir.Constant(INTS.vector, list(range(LANES)))


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, rounded the same way wherever it stands."""
    return _on_lanes(FLOATS, (a, b, c), FLOATS, _llvm("fmuladd"))


@intrinsic
def floor(_: Any, value: Any) -> Any:
    return _on_lanes(FLOATS, (value,), FLOATS, _llvm("floor"))


@intrinsic
def truncate(_: Any, value: Any) -> Any:
    """To integers, towards zero. The floats must fit."""
    if value == FLOATS:
        return _on_lanes(INTS, (value,), FLOATS, lambda ops, lanes: ops.fptosi(lanes, INTS.vector))
    return types.int32(value), lambda context, ops, _, values: context.cast(ops, values[0], value, types.int32)


@intrinsic
def float_bits(_: Any, value: Any) -> Any:
    return _on_lanes(INTS, (value,), FLOATS, lambda ops, lanes: ops.bitcast(lanes, INTS.vector))


@intrinsic
def select(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    common = _common_type(chosen, otherwise)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(values[0], *_widen_all(context, builder, values[1:], (chosen, otherwise), common))

    return common(mask, chosen, otherwise), lower


@intrinsic
def mask_bits(_: Any, mask: Any) -> Any:
    """An integer whose bit i is lane i."""

    def emit(builder: Any, lanes: Any) -> Any:
        return builder.zext(builder.bitcast(lanes, ir.IntType(LANES)), ir.IntType(64))

    return _on_lanes(types.int64, (mask,), MASK, emit)


@intrinsic
def lane(_: Any, lanes: Any, index: Any) -> Any:
    return lanes.scalar(lanes, index), lambda _, builder, __, values: builder.extract_element(*values)


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set."""
    return types.int64(types.int64), lambda _, builder, __, values: builder.cttz(values[0], cgutils.true_bit)


@intrinsic
def highest_bit(_: Any, bits: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.sub(values[0].type(63), builder.ctlz(values[0], cgutils.true_bit))

    return types.int64(types.int64), lower
