"""Session review: site readers -> one hand model -> one ledger -> results, spots and findings.

`session.read_review` is the way in.
"""
