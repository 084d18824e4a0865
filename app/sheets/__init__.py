"""A stand-in for Google Sheets, which answers a hosted program's gspread from local files.

It runs in the program's own Python, 3.8 or later, so it imports nothing else of Parlour's and
needs no library that gspread does not. site/sitecustomize.py is where it starts.
"""
