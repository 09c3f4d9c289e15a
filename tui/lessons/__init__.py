"""Guided lessons: plain files, played beside the live grid."""
