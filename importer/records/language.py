"""LanguageString, one loose piece of text, and LanguageInfo, how a language writes numbers and takes input."""

from dataclasses import dataclass
from typing import ClassVar

from importer.codec import I32, U16, Align, Bool8, Hex, Text, Wide


@dataclass(slots=True)
class LanguageString:
    id: Hex
    text: Text


@dataclass(slots=True)
class LanguageInfo:
    """Does not store its own id. The `ime_` fields style the input method editor of Asian languages."""

    version: I32
    base: U16
    decimal_digits: U16
    leading_zero: Bool8
    grouping_size: U16
    numerals: Wide
    decimal_separator: Wide
    grouping_separator: Wide
    negative_number_format: Wide
    zero_is_singular: Bool8
    one_is_singular: Bool8
    minus_one_is_singular: Bool8
    two_or_more_is_singular: Bool8
    minus_two_or_less_is_singular: Bool8
    _padding: ClassVar = Align()
    treasure_prefix_letters: Wide
    treasure_middle_letters: Wide
    treasure_suffix_letters: Wide
    male_player_letters: Wide
    female_player_letters: Wide
    ime_enabled: int
    ime_symbol_color: Hex
    ime_symbol_text_color: Hex
    ime_symbol_height: int
    ime_symbol_translucence: int
    ime_symbol_placement: int
    ime_candidate_color: Hex
    ime_candidate_border_color: Hex
    ime_candidate_text_color: Hex
    ime_input_color: Hex
    ime_target_converted_color: Hex
    ime_converted_color: Hex
    ime_target_unconverted_color: Hex
    ime_input_error_color: Hex
    ime_translucence: int
    ime_text_color: Hex
    other_ime: int
    wrap_on_space: I32
    additional_settings: Wide
    additional_flags: Hex
