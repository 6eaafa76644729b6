"""Text from an input stays text, and any key works."""

import ast
import json
import keyword
import unittest
from pathlib import Path

from gen.text_example_com import v1
from pydantic import ValidationError

TEXTS = json.loads(Path("texts.json").read_bytes())
KEYS = json.loads(Path("keys.json").read_bytes())


def visible(text):
    """A docstring may be wrapped and indented anew."""
    return "".join(text.split())


class Text(unittest.TestCase):
    def test_keys_enums_and_patterns(self):
        for i, text in enumerate(TEXTS):
            with self.subTest(text):
                value = {f"p{i}": {"k" + text: 1, "choice": text, "matched": text}}
                self.assertEqual(v1.TrapSpec.from_manifest(value).to_manifest(), value)
                for key in ["choice", "matched"]:
                    with self.assertRaises(ValidationError):
                        v1.TrapSpec.from_manifest({f"p{i}": {key: text + "x"}})

    def test_descriptions_are_docstrings(self):
        nodes = ast.walk(ast.parse(Path(v1.__file__).read_bytes()))
        docstrings = [visible(n.value.value) for n in nodes if isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant)]
        for i, text in enumerate(TEXTS):
            # What becomes of a control character is not laid down.
            if text.replace("\n", "").replace("\t", "").isprintable():
                with self.subTest(text):
                    self.assertIn(visible(text), visible(getattr(v1, f"TrapP{i}").__doc__))
                    self.assertTrue(any(visible("Field " + text) in docstring for docstring in docstrings))

    def test_the_source_has_no_hidden_characters(self):
        source = Path(v1.__file__).read_bytes().decode()
        self.assertEqual({c for c in source if not c.isprintable()} - {"\n", "\t"}, set())


class Keys(unittest.TestCase):
    def test_all_at_once(self):
        value = {key: key for key in KEYS} | {"zzList": [1], "zzMap": {"a": True}, "zzInner": {"ratio": 0.5}}
        self.assertEqual(v1.KeysSpec.from_manifest(value).to_manifest(), value)

    def test_each_has_a_keyword_argument_of_its_own(self):
        names = {field.serialization_alias or name: name for name, field in v1.KeysSpec.model_fields.items()}
        for key in KEYS:
            with self.subTest(key):
                name = names[key]
                self.assertTrue(name.isidentifier() and not keyword.iskeyword(name), name)
                read = v1.KeysSpec.from_manifest({key: "a"})
                self.assertEqual(getattr(read, name), "a")
                self.assertEqual(read.to_manifest(), {key: "a"})
                self.assertEqual(v1.KeysSpec(**{name: "a"}).to_manifest(), {key: "a"})
                with self.assertRaises(ValidationError):
                    v1.KeysSpec.from_manifest({key: 1})


unittest.main()
