"""From events and refusals to sentences, for the live table, the review and the exports.

Each sentence is written whole and marked for translation. Nothing that is stored comes from here.
"""
