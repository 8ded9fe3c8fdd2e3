"""Moving lanes to and from C-ordered arrays of float32 or int32. Nothing here checks bounds."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from theodore_gen.kernels.lanes import FLOATS, INDEX, INTS, LANES, LanesType, shuffle, widen

_BYTE = ir.IntType(8)


def _lanes_of(array: Any) -> LanesType:
    return FLOATS if array.dtype == types.float32 else INTS


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Of the element that the first two arguments name: an array, and a tuple of indices or a flat offset."""
    array_type, index_type = signature.args[:2]
    array = context.make_array(array_type)(context, builder, values[0])
    if not isinstance(index_type, types.BaseTuple):
        return builder.gep(array.data, [context.cast(builder, values[1], index_type, types.intp)])
    given = zip(cgutils.unpack_tuple(builder, values[1]), index_type, strict=True)
    indices = [context.cast(builder, value, kind, types.intp) for value, kind in given]
    return cgutils.get_item_pointer(context, builder, array_type, array, indices)


def _read(builder: Any, address: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=1)


def _write(builder: Any, address: Any, value: Any) -> None:
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=1)


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Eight neighbouring elements."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _read(builder, _address(context, builder, signature, values), _lanes_of(array).vector)

    return _lanes_of(array)(array, index), lower


@intrinsic
def load_fourfold(_: Any, array: Any, index: Any) -> Any:
    """Two neighbouring elements, each in four lanes."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.VectorType(_lanes_of(array).vector.element, 2)
        pair = _read(builder, _address(context, builder, signature, values), kind)
        return shuffle(builder, pair, pair, [number // 4 for number in range(LANES)])

    return _lanes_of(array)(array, index), lower


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """Eight neighbouring elements. An array of narrower integers takes the low bits."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        lanes = widen(context, builder, values[2], value, _lanes_of(array))
        if array.dtype.bitwidth < 32:
            lanes = builder.trunc(lanes, ir.VectorType(ir.IntType(array.dtype.bitwidth), LANES))
        _write(builder, _address(context, builder, signature, values), lanes)

    return types.none(array, index, value), lower


@intrinsic
def store_blended(_: Any, array: Any, index: Any, value: Any) -> Any:
    """As `store`, for a choice between new and old values: LLVM would mask the store, which is slow on AMD's Zen."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.FunctionType(FLOATS.vector, [FLOATS.vector])
        fence = cgutils.get_or_insert_function(builder.module, kind, f"llvm.arithmetic.fence.v{LANES}f32")
        fenced = builder.call(fence, [builder.bitcast(values[2], FLOATS.vector)])
        _write(builder, _address(context, builder, signature, values), fenced)

    return types.none(array, index, value), lower


def _patch_rows(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any]:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    upper = _address(context, builder, signature, values)
    return upper, builder.gep(upper, [cgutils.unpack_tuple(builder, array.shape)[-1]])


@intrinsic
def load_patch(_: Any, array: Any, index: Any) -> Any:
    """Four neighbouring elements, and the four in the next row."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.VectorType(_lanes_of(array).vector.element, LANES // 2)
        return _join(builder, *(_read(builder, at, kind) for at in _patch_rows(context, builder, signature, values)))

    return _lanes_of(array)(array, index), lower


@intrinsic
def store_patch(_: Any, array: Any, index: Any, value: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        lanes = widen(context, builder, values[2], value, _lanes_of(array))
        for half, address in zip((0, LANES // 2), _patch_rows(context, builder, signature, values), strict=True):
            _write(builder, address, shuffle(builder, lanes, lanes, range(half, half + LANES // 2)))

    return types.none(array, index, value), lower


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Asks for an element to be brought into the cache. It may lie beyond the array."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, values), _BYTE.as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, INDEX, INDEX, INDEX])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, INDEX(0), INDEX(3), INDEX(1)])

    return types.none(array, index), lower


@intrinsic
def store_pixels(_: Any, array: Any, index: Any, packed: Any) -> Any:
    """The low three bytes of each lane, as eight neighbouring pixels of a byte array."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        octets = builder.bitcast(values[2], ir.VectorType(_BYTE, 4 * LANES))
        kept = [position for position in range(4 * LANES) if position % 4 < 3]
        _write(builder, _address(context, builder, signature, values), shuffle(builder, octets, octets, kept))

    return types.none(array, index, packed), lower


def _transpose_halves(builder: Any, a: Any, b: Any, c: Any, d: Any) -> list[Any]:
    """Transposes the 4 x 4 matrix in the vectors' low halves, and the one in their high halves."""
    low, high = (0, 8, 1, 9, 4, 12, 5, 13), (2, 10, 3, 11, 6, 14, 7, 15)
    return [
        shuffle(builder, shuffle(builder, a, b, pairs), shuffle(builder, c, d, pairs), order)
        for pairs in (low, high)
        for order in ((0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15))
    ]


def _join(builder: Any, first: Any, second: Any) -> Any:
    return shuffle(builder, first, second, range(2 * first.type.count))


def _gather_columns(builder: Any, addresses: list[Any], element: Any, count: int) -> list[Any]:
    # Wide loads and a transposition are several times faster than the processors' own gathers.
    if count == 1:
        column = ir.Constant(ir.VectorType(element, LANES), ir.Undefined)
        for number, address in enumerate(addresses):
            column = builder.insert_element(column, _read(builder, address, element), INDEX(number))
        return [column]
    if count == 2:
        pairs = [_read(builder, address, ir.VectorType(element, 2)) for address in addresses]
        first, second = (
            _join(builder, _join(builder, pairs[at], pairs[at + 1]), _join(builder, pairs[at + 4], pairs[at + 5]))
            for at in (0, 2)
        )
        return [shuffle(builder, first, second, [at + odd for at in (0, 2, 8, 10, 4, 6, 12, 14)]) for odd in (0, 1)]
    columns = []
    for start in range(0, count, 4):
        rows = [_read(builder, builder.gep(at, [INDEX(start)]), ir.VectorType(element, 4)) for at in addresses]
        columns += _transpose_halves(builder, *(_join(builder, rows[at], rows[at + 4]) for at in range(4)))
    return columns


@intrinsic(prefer_literal=True)
def gather(_: Any, array: Any, offsets: Any, count: Any) -> Any:
    """A tuple of the `count` elements from each lane's flat offset on: 1, 2 or a multiple of 4.

    One scalar offset gives scalars.
    """
    if not isinstance(count, types.IntegerLiteral):
        return None
    width, lanes = count.literal_value, _lanes_of(array)
    result = types.UniTuple(lanes if offsets == INTS else lanes.scalar, width)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if offsets == INTS:
            start = context.make_array(array)(context, builder, values[0]).data
            each = (builder.extract_element(values[1], INDEX(number)) for number in range(LANES))
            addresses = [builder.gep(start, [builder.zext(offset, ir.IntType(64))]) for offset in each]
            columns = _gather_columns(builder, addresses, lanes.vector.element, width)
        else:
            start = _address(context, builder, signature, values)
            columns = [_read(builder, builder.gep(start, [INDEX(at)]), lanes.vector.element) for at in range(width)]
        return context.make_tuple(builder, result, columns)

    return result(array, offsets, count), lower


@intrinsic
def store_rows(_: Any, array: Any, index: Any, columns: Any) -> Any:
    """Eight neighbouring rows, one from each lane of a tuple whose length is the row's and a multiple of 4."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        start, lanes = _address(context, builder, signature, values), cgutils.unpack_tuple(builder, values[2])
        for column in range(0, len(lanes), 4):
            for number, both in enumerate(_transpose_halves(builder, *lanes[column : column + 4])):
                for half in (0, 4):
                    address = builder.gep(start, [INDEX((number + half) * len(lanes) + column)])
                    _write(builder, address, shuffle(builder, both, both, range(half, half + 4)))

    return types.none(array, index, columns), lower
