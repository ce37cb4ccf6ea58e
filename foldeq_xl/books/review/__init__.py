"""The workbook that `foldeq review` writes."""
