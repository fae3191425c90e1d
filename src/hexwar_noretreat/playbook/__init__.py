"""The playbook, as printed. Its rule numbers begin with PB."""
