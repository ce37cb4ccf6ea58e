"""What every workbook is made of: one theme, pages, forms, grids and charts."""
