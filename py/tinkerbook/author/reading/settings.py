"""What course.toml and each kind of front matter can hold."""

from typing import Annotated, Any

from pydantic import Field

from .files import Settings

LANGUAGE_CODE = r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$"
Title = Annotated[str, Field(min_length=1)]


class Credit(Settings):
    files: list[str] = Field(min_length=1)
    text: Title


class CourseSettings(Settings):
    id: str = Field(pattern=r"^[\w-]+$")
    title: Title
    tagline: str = ""
    description: str = ""
    url: str = Field(
        default="",
        pattern=r"^(https?://\S+)?$",
        description="Write the whole address, starting with https://.",
    )
    language: str = Field(
        default="en",
        pattern=LANGUAGE_CODE,
        description='Write a language code, such as "es" or "pt-BR".',
    )
    logo: str = ""
    image: str = ""
    css: str = ""
    everyday: list[str] = Field(default_factory=list)
    packages: list[str] = Field(default_factory=list)
    credits: list[Credit] = Field(
        default_factory=list,
        description='Under each [[credits]], write files = ["data/a.csv"] and text = "…".',
    )
    colors: dict[str, Any] = Field(default_factory=dict)
    words: dict[str, Any] = Field(default_factory=dict)


class ChapterSettings(Settings):
    title: Title
    code: str = ""
    aim: str = ""
    context: str = ""


class LessonSettings(Settings):
    title: Title
    summary: str = ""
    requires: list[str] = Field(default_factory=list)
    primers: list[str] = Field(default_factory=list)
    aliases: list[str] = Field(default_factory=list)
    everyday: list[str] = Field(default_factory=list)
    packages: list[str] = Field(default_factory=list)
    senses: dict[str, str] = Field(
        default_factory=dict,
        description='Write each word with its entry, as in senses = { mask = "causal mask" }.',
    )
    files: list[str] = Field(default_factory=list)
    picture: str = ""
    formerly: list[str] = Field(default_factory=list)
    renamed: dict[str, dict[str, str]] = Field(
        default_factory=dict,
        description='Write a line for each id, such as renamed.task.old_id = "new_id".',
    )


class PrimerSettings(Settings):
    title: Title
