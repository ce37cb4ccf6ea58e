"""The maths: numbers in, numbers out, with numpy broadcasting."""
