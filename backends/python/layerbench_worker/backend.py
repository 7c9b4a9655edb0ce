"""What a Python worker has to provide, so that the shared service can answer for it."""

import abc
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from .framework import Framework
from .job import Job
from .protocol import Json
from .system import Settings

OwnFramework = TypeVar("OwnFramework", bound=Framework)


class Backend(abc.ABC, Generic[OwnFramework]):
    #: Once this is imported, no setting can change.
    package: ClassVar[str]
    data_types: ClassVar[Sequence[str]]  # the default first
    #: The keys of its reply to `hello` that say what its jobs can do.
    abilities: ClassVar[Json]

    def __init__(self, name: str) -> None:
        self.name = name

    @abc.abstractmethod
    def require_installed(self) -> None:
        """Raises FailureError with the command that installs what is missing. It imports nothing."""

    @abc.abstractmethod
    def load(self, settings: Settings) -> OwnFramework:
        """Imports the libraries with these settings."""

    @abc.abstractmethod
    def properties(self) -> Json:
        """What bears on times besides the framework's own. It is asked after `load`."""

    @abc.abstractmethod
    def job_for(self, framework: OwnFramework, request: Json) -> Job:
        """For a `prepare` request."""
