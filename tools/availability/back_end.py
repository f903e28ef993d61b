"""Asks a real back end whether it compiles a module, some hundred times a second."""

import ctypes
import functools
import os
import resource
import signal
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NoReturn

import libllvm

ASSEMBLY, OBJECT = 0, 1
DEFAULT_LEVEL, POSITION_INDEPENDENT, DEFAULT_CODE_MODEL = 2, 2, 0
MAX_CPU_SECONDS = 0.2
"""A back end never finishes some invalid calls."""
MAX_NESTED_ERRORS = 150


@dataclass(frozen=True)
class Target:
    triple: str
    cpu: str
    features: str = ""

    def module(self, body: str) -> str:
        """AMD's generic processors need version 6 of the code object."""
        flag = '!{i32 1, !"amdhsa_code_object_version", i32 600}'
        flags = f"!llvm.module.flags = !{{!0}}\n!0 = {flag}" * self.cpu.endswith(
            "generic"
        )
        return f'target triple = "{self.triple}"\n{body}\n{flags}'


@functools.cache
def machine_for(target: Target) -> int:
    back_end, message = ctypes.c_void_p(), ctypes.c_void_p()
    names = [name.encode() for name in (target.triple, target.cpu, target.features)]
    libllvm.find_target(names[0], ctypes.byref(back_end), ctypes.byref(message))
    machine: int = libllvm.create_machine(
        back_end, *names, DEFAULT_LEVEL, POSITION_INDEPENDENT, DEFAULT_CODE_MODEL
    )
    return machine


def generate(target: Target, ir: str) -> bytes | None:
    """The code, or None after an error. A fatal error does not return."""
    with libllvm.parsed(target.module(ir)) as (module, severities):
        if not module:
            return None
        # Only an object shows that every instruction has an encoding.
        kind = OBJECT if target.triple.startswith("amdgcn") else ASSEMBLY
        message, buffer = ctypes.c_void_p(), ctypes.c_void_p()
        outputs = ctypes.byref(message), ctypes.byref(buffer)
        libllvm.emit(machine_for(target), module, kind, *outputs)
        start, size = libllvm.buffer_start(buffer), libllvm.buffer_size(buffer)
        return None if libllvm.ERROR in severities else ctypes.string_at(start, size)


class BackEnd:
    """Compiles in a child process, and forks a new one after each crash."""

    def __init__(self) -> None:
        self.child: tuple[int, Connection] | None = None
        self.prepared: set[Target] = set()

    def compiles(self, target: Target, ir: str) -> bool:
        if target not in self.prepared:
            # A target's first function takes longest, so no child should have to compile it.
            self.prepared.add(target)
            generate(target, "define void @f() { ret void }")
            self.stop()
        self.child = self.child or self.start()
        _, connection = self.child
        connection.send((target, ir))
        try:
            return bool(connection.recv())
        except (EOFError, ConnectionResetError):
            self.stop()
            return False

    def stop(self) -> None:
        if self.child:
            process, connection = self.child
            connection.close()
            os.waitpid(process, 0)
            self.child = None

    @staticmethod
    def start() -> tuple[int, Connection]:
        ours, theirs = Pipe()
        if process := os.fork():
            theirs.close()
            return process, ours
        ours.close()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        serve(theirs)


def serve(connection: Connection) -> NoReturn:
    """A fatal error must not return. To save a fork, its handler goes on serving."""
    fatal_errors = 0

    def answer_requests() -> NoReturn:
        try:
            while True:
                target, ir = connection.recv()
                signal.setitimer(signal.ITIMER_VIRTUAL, MAX_CPU_SECONDS)
                connection.send(generate(target, ir) is not None)
        finally:
            os._exit(0)

    def on_fatal_error(_reason: bytes) -> None:
        nonlocal fatal_errors
        fatal_errors += 1
        if fatal_errors == MAX_NESTED_ERRORS:
            os._exit(0)
        connection.send(False)
        answer_requests()

    handler = libllvm.FatalErrorHandler(on_fatal_error)
    libllvm.install_fatal_error_handler(handler)
    answer_requests()
