"""LibreOffice Calc: an extension whose functions are answered by a worker on our own Python.

cell -> component -> link  | pipes |  worker -> catalog
   (in Calc's Python)                (in this Python)
"""
