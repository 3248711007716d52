"""LanguageString, one loose piece of text, and LanguageInfo, how a language writes numbers and takes input."""

from dataclasses import dataclass
from typing import Annotated

from importer.records.binary import Reader, Writer
from importer.records.declared import Declared, Text, WideText, then_padding
from importer.records.fields import I32, U16, U32, Bool8, Hex


@dataclass(slots=True)
class LanguageString(Declared):
    id: Hex
    text: Text


@dataclass(slots=True)
class LanguageInfo(Declared):
    """Does not store its own id. The `ime_` fields style the input method editor of Asian languages."""

    version: I32
    base: U16
    decimal_digits: U16
    leading_zero: Bool8
    grouping_size: U16
    numerals: WideText
    decimal_separator: WideText
    grouping_separator: WideText
    negative_number_format: WideText
    zero_is_singular: Bool8
    one_is_singular: Bool8
    minus_one_is_singular: Bool8
    two_or_more_is_singular: Bool8
    minus_two_or_less_is_singular: Annotated[bool, then_padding(Reader.flag, Writer.flag)]
    treasure_prefix_letters: WideText
    treasure_middle_letters: WideText
    treasure_suffix_letters: WideText
    male_player_letters: WideText
    female_player_letters: WideText
    ime_enabled: U32
    ime_symbol_color: Hex
    ime_symbol_text_color: Hex
    ime_symbol_height: U32
    ime_symbol_translucence: U32
    ime_symbol_placement: U32
    ime_candidate_color: Hex
    ime_candidate_border_color: Hex
    ime_candidate_text_color: Hex
    ime_input_color: Hex
    ime_target_converted_color: Hex
    ime_converted_color: Hex
    ime_target_unconverted_color: Hex
    ime_input_error_color: Hex
    ime_translucence: U32
    ime_text_color: Hex
    other_ime: U32
    wrap_on_space: I32
    additional_settings: WideText
    additional_flags: Hex
