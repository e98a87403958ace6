"""Trains the question reader: `python -m companion.answers.training`. The app never imports this.

Rulings and templates in assets/rules can be edited freely. A new intent or phrasing needs training. The phrasings are
model-written, and `bank` describes their format.

    pip install -e '.[train]'
    python -m companion.answers.training --resume assets/rules --rounds 4

That carries on from the shipped reader, which is itself the sum of several such runs, about 60 rounds in all. Without
`--resume`, training starts from the pretrained encoder, and gives a like model but not the same one. Both download
the encoder from Hugging Face. Score the result with `python -m companion.answers.training.scoring
tests/companion/answers/blind`, whose questions must never become phrasings. Commit it seldom: each `reader.npz` adds
16 MB to the repository.
"""
