"""Run a teacher's notebook once, in a kernel of its own, as Run All would in JupyterLab."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from .._text.words import game_name

_CELL_SECONDS, _STOPPING_SECONDS = 30, 10
_MOST_BYTES, _LEAST_BYTES = 10_000_000, 2_000
"""What a cell may put out, and what even the smallest output counts as."""
_OPTIONS = ("--InteractiveShell.display_page=True",)  # The help of `name?` is an output.
_WATCH = "__import__('ohhell_tutor._server.recipes', fromlist=['']).watch(get_ipython(), {!r})"
_QUIET = logging.Logger("nbclient", logging.CRITICAL)


class KernelRun(NotebookClient):
    """Afterwards, `nb` has a cell of outputs for each source, and `widget_state` the widgets."""

    def __init__(self, sources: Sequence[str]) -> None:
        cells = [{"cell_type": "code", "source": each, "metadata": {}} for each in sources]
        notebook = {"cells": [{**cell, "outputs": []} for cell in cells], "metadata": {}}
        # With no folders to search, the only kernel is this Python.
        kernels = KernelSpecManager(kernel_dirs=[])
        super().__init__(
            nbformat.from_dict(notebook),  # type: ignore[no-untyped-call]
            AsyncKernelManager(kernel_spec_manager=kernels, log=_QUIET),
            allow_errors=True,
            timeout_func=lambda cell: self.seconds_for(cell) + _STOPPING_SECONDS,
            extra_arguments=list(_OPTIONS),
            log=_QUIET,
        )
        self.stopped: dict[int, str] = {}
        """By a cell's index, why it did not run to its end."""
        self._room = _MOST_BYTES

    async def run_in(self, folder: Path, scratch: str) -> None:
        """`scratch` stands in for the teacher's IPython folder, and its start-up files."""
        assert self.km
        self.extra_arguments.append(f"--ipython-dir={scratch}")
        try:
            await self.async_start_new_kernel(cwd=str(folder), stdout=DEVNULL, stderr=DEVNULL)
            kernel = await self.async_start_new_kernel_client()
            kernel.execute(_WATCH.format(game_name()), silent=True, stop_on_error=False)
            await self._run_cells()
        finally:
            self.shutdown_kernel = "immediate"
            if self.km:
                await self._async_cleanup_kernel()

    def seconds_for(self, cell: Any) -> int:
        """How long a cell may run before it is interrupted."""
        return _CELL_SECONDS

    async def _run_cells(self) -> None:
        task, ended = asyncio.current_task(), ""
        for index, cell in enumerate(self.nb.cells):
            if ended and cell.source.strip():
                self.stopped[index] = ended
                continue
            self._room, alarm = _MOST_BYTES, asyncio.create_task(self._interrupt_later(index))
            try:
                await self.async_execute_cell(cell, index)
            except (CellTimeoutError, DeadKernelError):
                if task and task.cancelling():  # nbclient takes Ctrl-C for the kernel's death.
                    raise asyncio.CancelledError from None
                self.stopped.setdefault(index, "It ended Python.")
                ended = f"It was not run, as Python had ended in cell {index + 1}."
            finally:
                alarm.cancel()

    async def _interrupt_later(self, index: int) -> None:
        await asyncio.sleep(seconds := self.seconds_for(self.nb.cells[index]))
        self.stopped[index] = f"It was stopped after {seconds} seconds."
        with suppress(RuntimeError):
            await self.km.interrupt_kernel()  # type: ignore[misc, union-attr]

    def output(self, outs: Any, msg: Any, display_id: str | None, cell_index: int) -> Any:
        """Keep an output, unless the cell has had its fill. What it clears makes room again."""
        if not outs or self.clear_before_next_output:
            self._room = _MOST_BYTES
        if self._room < 0:
            self.stopped.setdefault(cell_index, "It shows too much, so the rest is left out.")
            return None
        self._room -= max(len(str(msg["content"])), _LEAST_BYTES)
        return super().output(outs, msg, display_id, cell_index)
