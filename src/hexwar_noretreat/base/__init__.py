"""The base system: reconstructed, not published. Its rule numbers begin with R.

It never imports the playbook, which overrides its state and edits its sequence of play.
"""
