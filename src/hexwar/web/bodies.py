"""Reading what a page sends."""

import json
from collections.abc import Callable
from typing import TypeVar, get_args, get_origin

import cattrs
from starlette.exceptions import HTTPException
from starlette.requests import Request

T = TypeVar("T")

MOST_BYTES = 1 << 20

_converter = cattrs.Converter(forbid_extra_keys=True)


def _exactly(value: object, kind: type) -> object:
    """Left alone, cattrs would take "no" for true, and a list for its spelling."""
    if type(value) is not kind:
        raise TypeError(value)
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which no file or answer can hold.
    return value


def _is_list(kind: object) -> bool:
    return get_origin(kind) is list


def _list(items: object, kind: object) -> list[object]:
    """Left alone, cattrs would take a word for the list of its letters."""
    if not isinstance(items, list):
        raise TypeError(items)
    return [_converter.structure(item, get_args(kind)[0]) for item in items]


for _kind in (bool, int, str):
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook_func(_is_list, _list)


async def read(request: Request, shape: Callable[..., T]) -> T:
    """Return a request's JSON as an attrs class. Answers 413 if it is too large, 400 if wrong."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise HTTPException(413, f"the request is larger than {MOST_BYTES:,} bytes")
    try:
        return _converter.structure(json.loads(body), shape)  # type: ignore[arg-type]
    except cattrs.BaseValidationError as error:
        raise HTTPException(400, "; ".join(cattrs.transform_error(error))) from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise HTTPException(400, "the request is not a JSON object") from None
