"""From events and refusals to sentences, for the live table, the review and the exports.

Each is written whole, and comes in the active language. Nothing that is stored comes from here.
"""
