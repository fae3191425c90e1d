"""Organization, deployment, ports, supply and weather (R9 to R12, R17, R24)."""
