"""What every group of settings has in common."""

from typing import Any

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, field_serializer

from wikivec.credentials import without_credentials


class Section(BaseModel):
    """A frozen group of settings that refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @field_serializer("*", mode="wrap", when_used="json")
    def _as_recorded(self, value: Any, serialise: SerializerFunctionWrapHandler) -> Any:
        """Settings are recorded, compared and shown as JSON, which therefore holds no password."""
        return without_credentials(value) if isinstance(value, str) else serialise(value)
