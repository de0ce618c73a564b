"""Settings of the extract stage."""

from typing import Literal

from pydantic import Field, field_validator

from wikivec.config.section import Section
from wikivec.config.template_rules import check_rule


class Reading(Section):
    """How a user's files are read."""

    text_column: str = Field("text", description="The column of a corpus that holds its text.")
    id_column: str | None = Field(
        None, description='The column of its ids: by default `id` if there is one, and `""` for none.'
    )
    title_column: str | None = Field(
        None, description='The column of its titles: by default `title` if there is one, and `""` for none.'
    )
    encoding: str = Field("utf-8", description="The encoding of a corpus, such as `gb18030` or `big5`.")


class ExtractSettings(Reading):
    script: Literal["simplified", "traditional", "none"] = Field(
        "simplified", description="The script that Chinese text is converted to."
    )
    templates: dict[str, str] = Field(
        {}, description="Your own template rules, by template name. See text.md."
    )
    limit: int | None = Field(
        None, ge=1, description="Read only the first so many articles, and no SQL table. Same as `--limit`."
    )
    carry_from: str | None = Field(
        None,
        description="An earlier run of the wiki, which gives what only SQL tables know if the dump has none.",
    )

    @field_validator("templates")
    @classmethod
    def _check_rules(cls, templates: dict[str, str]) -> dict[str, str]:
        for rule in templates.values():
            check_rule(rule)
        return templates
