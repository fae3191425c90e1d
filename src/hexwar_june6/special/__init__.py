"""The playbook's rules, detachments (19.3), what each side hides, and how bots march."""
