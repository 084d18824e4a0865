"""The programs that the server hosts: finding them, installing what they need, and starting them.

`finding` turns a folder into a `Project`. `preparation` gives it a Python and checks it. `Hosted`
starts its sessions, and `HostedPrograms` keeps all of that up to date as the folders change.
"""
