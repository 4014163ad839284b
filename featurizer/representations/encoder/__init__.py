"""The optional encoder: a pretrained transformer that gives an essay's vectors and finds its errors.

`featurizer.encoder` loads one. `source`, `adapter` and `ready` can be imported without the extra.
"""
