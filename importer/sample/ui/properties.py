"""The UI properties: their ids, names and kinds, and the keywords that layouts set them by."""

import re
from collections import Counter
from typing import NamedTuple

from importer.records.properties import MasterProperty, PropertyDesc, PropertyKind

MASTER_PROPERTY_ID = 0x39000001

# Under each prefix: the id in hex, the rest of the name, and the kind. An array's kind is followed by its item's id.
_TABLE = {
    "UICore_Menu_": """01 default_selected_item e; 02 listbox e; 03 open_center b; 04 open_down b; 05 open_up b;
        06 popup e; 07 popup_layout d; 08 selection_display e; 09 text_item e; 0A text_item_layout d""",
    "UICore_Button_": """0B boolean_button b; 0C broadcast_when_ghosted b; 0D ghosted b; 0E highlighted b;
        0F hot_button b; 10 hot_click_first_interval f; 11 hot_click_interval f; 12 click_action e; 13 rollover b""",
    "UICore_Text_": """14 horizontal_justification e; 15 vertical_justification e; 16 editable b; 17 entry s;
        18 font d; 19 font_color c; 1A fonts A18; 1B font_colors A19; 1C tag_fonts A18; 1D tag_font_colors A19;
        1E max_chars i; 1F no_IME b; 20 one_line b; 21 outline b; 22 font_outline_color c; 23 left_margin i;
        24 right_margin i; 25 top_margin i; 26 bottom_margin i; 27 selectable b; 28 trim_from_top b; 29 fit_to_text b;
        C7 truncate_text_to_fit s; CB lose_focus_on_escape b; CC lose_focus_on_acceptinput b;
        D0 auto_tooltip_truncated_text b; D1 select_all_on_gainfocus_mousedown b""",
    "UICore_Resizebar_": "2A border_bottom b; 2B border_left b; 2C border_right b; 2D border_top b",
    "UICore_Panel_": "2E pages A2F; 2F page_data S; 30 tab_element e; 31 page_element e; 32 page_open b",
    "UICore_Element_": """33 activatable b; 34 activate_on_show b; 35 focus_on_show b; 36 container b;
        37 context_menu b; 38 disallow_drag_in b; 39 disallow_drag_out b; 3A dragable b; 3B hide b; 3C max_height i;
        3D max_width i; 3E min_height i; 3F min_width i; 40 blocks_clicks b; 41 notify_on_resize b;
        42 notify_on_move b; 43 notify_on_create b; 44 resize_line b; 45 save_loc b; 46 save_size b; 47 tooltip_ID e;
        48 tooltip_layout d; 49 tooltip_entry s; 4A tooltip_text_ID e; 4B tooltips_on b; 4C viewport b;
        4D alphablendmod f; 4E InputMapID e; 50 HoverDelay f; 51 ShouldEraseBackground b;
        52 ClampGameViewEdgeToObject e; 53 DrawAfterChildren b; 54 ImageTileOffset_X i; 55 ImageTileOffset_Y i;
        56 ImageTileOffset S; 57 VisibilityToggle_InputAction e; 58 VisibilityToggle_ToggleType e; CD ObjectMode e;
        10000029 PanelID e""",
    "UICore_ListBox_": """59 click_select b; 5A drag_rollover b; 5B drag_select b; 5C horizontal b;
        5D item_normal_state e; 5E item_selected_state e; 5F max_columns i; 60 max_rows i;
        61 selected_item_state_change b; 62 entry_template_element e; 63 entry_template_layout d;
        64 entry_templates A65; 65 entry_template S""",
    "UICore_Meter_": """66 goal_position f; 67 frame_meter b; 68 move_fill b; 69 position f; 6A smooth_movement b;
        6B smooth_movement_duration f; 6C frame d; 6D frame_array A6C; 6E frame_array_draw_mode e;
        6F child_direction e""",
    "UICore_Field_": "70 drag_rollover b",
    "UICore_Scrollable_": """71 horizontal_scrollbar e; 72 vertical_scrollbar e; 73 keep_in_bounds b;
        74 preserve_percentage_on_resize b""",
    "UICore_Scrollbar_": """75 disallow_updating b; 76 disabled b; 77 increment_button e; 78 decrement_button e;
        79 hide_when_disabled b; 7A ghost_when_disabled b; 7B horizontal b; 7C move_to_touched_position b;
        7D num_stop_locations i; 7E stops_dont_include_endpoints b; 7F stop_locations b; 80 page_first_interval f;
        81 page_interval f; 82 proportional b; 83 smooth_movement b; 84 smooth_movement_duration f;
        85 goal_position f; 86 position f; 87 current_stop i; 88 widget_size f; 89 min_widget_size i""",
    "UICore_Dialog_": """8D topmost b; 8E type e; 90 confirmation_yesbuttontext s; 91 confirmation_nobuttontext s;
        92 confirmation_response b; 95 message_okbuttontext s; AC modal b; C3 queue e; C5 text s; C6 duration f""",
    # The id B2 is a guess.
    "UICore_GroupBox_": "B0 default_button e; B1 selected_button e; B2 allow_button_click_on_selected_button b",
    # So are the ids in the next two groups. The client finds those that it needs by name.
    "UICore_ContextMenu_": "8A open_delay f",
    "UI_Credits_": """10000002 TextArea e; 10000003 StringTable d; 10000004 Duration f; 10000005 PictureArray A10000006;
        10000006 Picture d""",
    # In the next five groups, ids that no retail table shows are inferred from the order of the names in GDLE's source.
    "UI_Effects_": "1000000C EffectsUIType e",
    "UI_SpewBox_": "10000028 MaxMessagesToDisplay i",
    "UI_ActionKeyMap_": "1000002B BindButtons A1000002C; 1000002C BindButton e",
    "UI_Keyboard_": """10000018 ActionMappingListBox e; 10000019 OKButton e; 1000001A CancelButton e;
        1000001B ResetToDefaultsButton e; 1000001C RevertToSavedButton e; 1000001D CurrentKeymapLabel e;
        1000001E LoadKeymapButton e; 1000001F SaveKeymapAsButton e""",
    "UI_ItemList_": """1000000E ItemSlotID e; 10000011 IsContainer b; 10000012 IsShortcut b; 10000013 IsVendor b;
        10000014 IsSalvage b; 10000015 FixedListSize i; 10000016 AllowDragging b; 10000017 AtLeastOneEmptySlot b;
        10000042 ShortcutOverlayArray A10000044; 10000043 ShortcutOverlayArray_Ghosted A10000044;
        10000044 ShortcutOverlay d; 10000052 SingleSelection b; 10000053 DragScroll_Horizontal b;
        10000054 DragScroll_Vertical b; 10000057 DragScroll_JumpDistance i; 10000059 DragScroll_MarginWidth i;
        1000005A DragScroll_MarginHeight i; 1000005B DragScroll_Delay f; 1000005C DragScroll_ItemScrolling b;
        1000005D DragScroll_SpellScrolling b; 1000005E ShortcutOverlayArray_Empty A10000044""",
    "UI_Radar_": """1000002D Radius i; 1000002E CenterPoint S; 1000002F X i; 10000030 Y i; 10000031 NorthToken e;
        10000032 SouthToken e; 10000033 EastToken e; 10000034 WestToken e; 10000035 CoordinatesContainer e;
        10000036 CombinedCoordsField e; 10000037 XCoordField e; 10000038 YCoordField e""",
    "UI_MiniGame_": "10000021 PieceIconArray A10000022; 10000022 PieceIcon d",
    "UI_Map_": "1000004E MapX0 i; 1000004F MapX1 i; 10000050 MapY0 i; 10000051 MapY1 i",
    "UI_Panel_": "10000049 RestoreLastOpenPanelWhenClosed b",
    "UIOption_CheckboxBitfield_": "10000082 FullyCheckedImage d; 10000083 PartlyCheckedImage d",
    "UI_Chat_": "1000000B TalkFocus e; 1000007E WindowID e",
}
_KINDS = {
    "b": PropertyKind.BOOL,
    "i": PropertyKind.INTEGER,
    "f": PropertyKind.FLOAT,
    "e": PropertyKind.ENUM,
    "d": PropertyKind.DATA_ID,
    "c": PropertyKind.COLOR,
    "s": PropertyKind.STRING_INFO,
    "A": PropertyKind.ARRAY,
    "S": PropertyKind.STRUCT,
}
# The properties whose values are element ids, or state ids, and so can be shown by name.
_ELEMENT_VALUED = (0x02, 0x06, 0x08, 0x09, 0x30, 0x31, 0x47, 0x4A, 0x62, 0x71, 0x72, 0x77, 0x78, 0xB0, 0x1000000E)
_STATE_VALUED = (0x5D, 0x5E)


class PropertySpec(NamedTuple):
    id: int
    prefix: str
    word: str
    kind: PropertyKind
    item_id: int


def _snake_case(word: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", word).lower()


BY_ID = {
    int(number, 16): PropertySpec(int(number, 16), prefix, word, _KINDS[kind[0]], int(kind[1:] or "0", 16))
    for prefix, rows in _TABLE.items()
    for number, word, kind in map(str.split, rows.split(";"))
}
_USES = Counter(spec.word.lower() for spec in BY_ID.values())
# A keyword is the name's tail in snake case. One that two classes share starts with its class: `meter_position`.
BY_KEYWORD = {
    (spec.prefix.partition("_")[2].lower() if _USES[spec.word.lower()] > 1 else "") + _snake_case(spec.word): spec
    for spec in BY_ID.values()
}


def master_property(element_mapper: int, state_mapper: int) -> MasterProperty:
    mappers = dict.fromkeys(_ELEMENT_VALUED, element_mapper) | dict.fromkeys(_STATE_VALUED, state_mapper)
    descriptors = {
        spec.id: PropertyDesc(
            spec.id,
            spec.kind,
            data=mappers.get(spec.id, 0),
            members={spec.item_id: spec.item_id} if spec.item_id else {},
        )
        for spec in BY_ID.values()
    }
    names = {0: "Undef"} | {spec.id: spec.prefix + spec.word for spec in BY_ID.values()}
    return MasterProperty(MASTER_PROPERTY_ID, names, descriptors)
