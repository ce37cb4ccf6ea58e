"""The add-in's ``Declare`` calls, made for real: kernel32, xlwings' DLL and its COM server."""

import ctypes
from functools import partial

from tests.windows.com import Variant, invoke


class System:
    def __init__(self):
        ctypes.OleDLL("ole32").CoInitialize(None)  # as Excel does
        self.started = []
        """The DLL's function, and the command, of each server that it was asked to start."""
        self.server = None

    def call(self, library, name, *arguments):
        function = getattr(ctypes.WinDLL(library, winmode=0), name)
        if name != "XLPyDLLActivateAuto":
            return function(*arguments)

        (result, command, mode), variant = arguments, Variant()
        status = function(ctypes.byref(variant), command.encode("mbcs"), mode)
        if mode == 1:
            self.started.append((function, command))
            self.server = result[0] = variant.read() if status else partial(invoke, variant)
        return status

    def ask_server(self, expression):
        """The value of a Python expression, in the latest server."""
        return self.server("Var", self.server("Eval", expression))

    def close(self):
        for function, command in self.started:
            function(ctypes.byref(Variant()), command.encode("mbcs"), -1)
