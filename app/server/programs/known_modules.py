"""What Parlour knows of the modules that programs often import, and where each comes from."""

NAMED_AS_IMPORTED = """
    art asciimatics blessed click colorama colored colorist cowsay emoji faker gspread inflect
    inquirer matplotlib numpy openpyxl pandas prettytable prompt_toolkit pwinput pydantic
    pyfiglet pyinputplus pyperclip pytest pytz questionary readchar requests rich tabulate
    termcolor textual tqdm typer urwid validators
"""
WELL_KNOWN_PACKAGES = {name: name for name in NAMED_AS_IMPORTED.split()} | {
    "InquirerPy": "inquirerpy",
    "PIL": "pillow",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python-headless",
    "dateutil": "python-dateutil",
    "dotenv": "python-dotenv",
    "google": "google-auth",
    "googleapiclient": "google-api-python-client",
    "simple_term_menu": "simple-term-menu",
    "sklearn": "scikit-learn",
    "yaml": "PyYAML",
}
"""The package that provides each module. No other is ever installed unless a project names it."""
WINDOWS_ONLY = {"msvcrt", "winreg", "winsound", "win32api", "win32com", "win32con", "win32gui"}
OPEN_WINDOWS = {"pygame", "tkinter", "turtle"}
GONE_AFTER_3_11 = "asynchat asyncore distutils imp smtpd"
GONE_AFTER_3_12 = """
    aifc audioop cgi cgitb chunk crypt imghdr lib2to3 mailcap nis nntplib ossaudiodev pipes sndhdr
    sunau telnetlib uu
"""
LAST_PYTHON_WITH = dict.fromkeys(GONE_AFTER_3_11.split(), "3.11")
LAST_PYTHON_WITH |= dict.fromkeys(GONE_AFTER_3_12.split(), "3.12")
