"""Types into a running Calc for `tests.live_calc`, in a Python that has LibreOffice's ``uno``.

Each line of input is JSON for ``[method, *arguments]``, and gets one line of JSON back.
"""

import json
import sys
import time
from pathlib import Path

FILTERS = {".ods": "calc8", ".xlsx": "Calc MS Excel 2007 XML"}


class Driver:
    def __init__(self, pipe):
        import uno

        self.uno = uno
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        while True:
            try:
                context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
                break
            except uno.getClass("com.sun.star.connection.NoConnectException"):
                time.sleep(0.1)
        self.create = context.ServiceManager.createInstance
        self.desktop = self.create("com.sun.star.frame.Desktop")
        self.document = None

    def properties(self, **values):
        struct = "com.sun.star.beans.PropertyValue"
        return tuple(self.uno.createUnoStruct(struct, Name=n, Value=v) for n, v in values.items())

    def open(self, path):
        if self.document is not None:
            self.document.close(True)
        url = Path(path).as_uri() if path else "private:factory/scalc"
        hidden = self.properties(Hidden=True)
        self.document = self.desktop.loadComponentFromURL(url, "_blank", 0, hidden)
        self.sheet = self.document.Sheets.getByIndex(0)

    def save(self, path):
        format = self.properties(FilterName=FILTERS[Path(path).suffix])
        self.document.storeToURL(Path(path).as_uri(), format)

    def type(self, cells):
        for address, typed in cells.items():
            area = self.sheet.getCellRangeByName(address)
            corner = area.getCellByPosition(0, 0)
            if isinstance(typed, list):
                area.setDataArray([["" if v is None else v for v in row] for row in typed])
                for i, row in enumerate(typed):
                    for j in (j for j, value in enumerate(row) if value is None):
                        area.getCellByPosition(j, i).Formula = ""
            elif not isinstance(typed, str):
                corner.Formula = "" if typed is None else repr(typed)
            elif not typed.startswith("="):
                corner.String = typed
            else:
                corner.FormulaLocal = typed
                if ":" in address:
                    area.setArrayFormula(corner.Formula)

    def fill_down(self, address):
        self.sheet.getCellRangeByName(address).fillAuto(
            self.uno.Enum("com.sun.star.sheet.FillDirection", "TO_BOTTOM"), 1
        )

    def read(self, addresses):
        values = {}
        for address in addresses:
            area = self.sheet.getCellRangeByName(address)
            rows = [
                [
                    area.getCellByPosition(j, i).String if value is None else value  # an error
                    for j, value in enumerate(row)
                ]
                for i, row in enumerate(area.getDataArray())
            ]
            values[address] = rows if ":" in address else rows[0][0]
        return values

    def recalculate(self):
        start = time.perf_counter()
        self.document.calculateAll()
        return time.perf_counter() - start

    def wizard(self, names):
        descriptions = self.create("com.sun.star.sheet.FunctionDescriptions")
        entries = {
            name: {field.Name: field.Value for field in descriptions.getByName(name)}
            for name in names
            if descriptions.hasByName(name)
        }
        return {
            name: [
                entry["Description"],
                [[a.Name, a.Description] for a in entry["Arguments"] or ()],
            ]
            for name, entry in entries.items()
        }

    def quit(self):
        if self.document is not None:
            self.document.close(True)
        self.desktop.terminate()


if __name__ == "__main__":
    driver = Driver(sys.argv[1])
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        try:
            reply = {"value": getattr(driver, method)(*arguments)}
        except Exception as error:
            reply = {"error": repr(error)}
        print(json.dumps(reply), flush=True)
