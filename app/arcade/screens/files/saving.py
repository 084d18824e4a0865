"""Gives the player a file: as a download in a browser, and else in the current folder."""

from itertools import count

from ...console.console import Console


def save_file(console: Console, stem: str, extension: str, text: str) -> None:
    if console.host:
        console.host.tell("download", name=f"{stem}.{extension}", text=text)
        console.say(f"Your browser is saving {stem}.{extension}.", "good")
        return
    for number in count(1):
        name = f"{stem}-{number}.{extension}"
        try:
            with open(name, "x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        except OSError as error:
            console.say(f"Cannot write {name}: {error.strerror}.")
        else:
            console.say(f"Saved as {name} in the current folder.", "good")
        return
