"""Parts of the engine that only some lessons use.

They are left out of the runtime that every page downloads. The build adds them to the pack of each
lesson whose Python names one.
"""
