"""A Numba type for `WIDTH` float64 values that stay in the processor's vector registers.

Left to itself, Numba keeps a row of running sums in memory, which is several times slower.
Its cache notices changes to `kernels.py` only: touch that file after editing this one.
"""

from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils, types

WIDTH = 32

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
# Lets a product and a sum become one instruction. Nothing is reordered.
_FUSED = ["contract"]

# Numba's own annotations for this decorator forget that it supplies the first argument.
intrinsic: Any = extending.intrinsic


class Lanes(types.Type):
    """The type of the values that this module's functions pass to one another."""


_LANES = Lanes("Lanes")


@extending.register_model(Lanes)
class _Model(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [arguments[1]])


@intrinsic
def load(_: Any, array: Any, row: Any) -> Any:
    """`array.reshape(-1, WIDTH)[row]`, for a contiguous array. No bounds are checked."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _LANES(array, types.intp), build


@intrinsic
def load_column(_: Any, array: Any, row: Any, lane: Any) -> Any:
    """One lane of each of the `WIDTH` rows from `row` on."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = _address(context, builder, signature, arguments)
        top = builder.gep(builder.bitcast(rows, _VECTOR.element.as_pointer()), [arguments[2]])
        column = _VECTOR(None)
        for at in range(WIDTH):
            value = builder.load(builder.gep(top, [cgutils.int32_t(at * WIDTH)]))
            column = builder.insert_element(column, value, cgutils.int32_t(at))
        return column

    return _LANES(array, types.intp, types.intp), build


@intrinsic
def store(_: Any, array: Any, row: Any, values: Any) -> Any:
    """Write `values` where `load` reads."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)

    return types.void(array, types.intp, _LANES), build


@intrinsic
def repeat(_: Any, value: Any) -> Any:
    """`value` in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None))

    return _LANES(types.float64), build


@intrinsic
def add(_: Any, first: Any, second: Any) -> Any:
    """The sum in each lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fadd(*arguments, flags=_FUSED)

    return _LANES(_LANES, _LANES), build


@intrinsic
def times(_: Any, first: Any, second: Any) -> Any:
    """The product in each lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fmul(*arguments, flags=_FUSED)

    return _LANES(_LANES, _LANES), build


@intrinsic
def larger(_: Any, first: Any, second: Any) -> Any:
    """The larger value in each lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return _LANES(_LANES, _LANES), build


@intrinsic
def lanes_above(_: Any, first: Any, second: Any) -> Any:
    """An integer with a bit set for each lane in which `first` is the larger."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *arguments), ir.IntType(WIDTH))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(_LANES, _LANES), build


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), build
