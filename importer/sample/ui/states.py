"""The states that an element can be in, by their names in the game."""

# fmt: off
STATE_IDS = {
    "Normal": 0x01, "Normal_rollover": 0x02, "Normal_pressed": 0x03, "Normal_focussed": 0x04, "Normal_activated": 0x05,
    "Highlight": 0x06, "Highlight_rollover": 0x07, "Highlight_pressed": 0x08, "Drag_rollover_accept": 0x09,
    "Drag_rollover_reject": 0x0A, "Closed": 0x0B, "Open": 0x0C, "Ghosted": 0x0D, "Unencumbered": 0x0E,
    "Encumbered": 0x0F, "Heavily_encumbered": 0x10, "Connection_good": 0x11, "Connection_uncertain": 0x12,
    "Connection_bad": 0x13, "Connection_disconnected": 0x14, "Dialog_pending_true": 0x18, "Dialog_pending_false": 0x19,
    "Csm_highlight": 0x15, "Csm_normal": 0x16, "Csm_ghosted": 0x17,
    "Abuse_PageOne": 0x10000008, "Abuse_PageTwo": 0x10000009, "Abuse_PageThree": 0x1000000A,
    "UrgentAssistance_PageOne": 0x1000000E, "UrgentAssistance_PageTwo": 0x1000000F,
    "UrgentAssistance_PageThree": 0x10000010,
    "Talkfocus_highlight": 0x10000001, "Changed": 0x10000002, "MeleeCombat": 0x10000003, "MissileCombat": 0x10000004,
    "Normal_ghosted": 0x10000005, "HideDetail": 0x10000006, "ShowDetail": 0x10000007, "ObjectSelected": 0x1000000B,
    "StackedItemSelected": 0x1000000C, "StackedItem": 0x1000000D, "StatManagement_Footer_Default": 0x10000011,
    "StatManagement_Footer_Text": 0x10000012, "StatManagement_Footer_Meter": 0x10000013, "Buffed": 0x10000014,
    "Unselected": 0x10000016, "Selected": 0x10000017, "Unlocked": 0x10000018, "Locked": 0x10000019,
    "Inactive": 0x1000001A, "Active": 0x1000001B, "ItemSlot_Empty": 0x1000001C, "ItemSlot_Filled": 0x1000001D,
    "Aluvian": 0x10000021, "Gharundim": 0x10000022, "Sho": 0x10000023, "Viamont": 0x10000024, "Heritage": 0x10000025,
    "Profession": 0x10000026, "Skills": 0x10000027, "Appearance": 0x10000028, "Town": 0x10000029, "Summary": 0x1000002A,
    "Custom": 0x1000002B, "Bow_hunter": 0x1000002C, "Life_caster": 0x1000002D, "War_mage": 0x1000002E,
    "Wayfarer": 0x1000002F, "Soldier": 0x10000030, "Swashbuckler": 0x10000031, "Create_normal": 0x10000032,
    "Create_admin": 0x10000033, "Holtburg": 0x10000034, "Sanamar": 0x10000035, "Yaraq": 0x10000036,
    "Shoushi": 0x10000037, "Inprogress": 0x1000003B, "Done": 0x1000003C, "ItemSlot_DragOver_Normal": 0x1000003F,
    "ItemSlot_DragOver_Accept": 0x10000040, "ItemSlot_DragOver_Reject": 0x10000041, "JumpMode": 0x10000042,
    "MeleeMode": 0x10000043, "MissileMode": 0x10000044, "DDDMode": 0x10000045, "ItemSlot_DragOver_DropIn": 0x10000046,
    "Maximized": 0x10000047, "Minimized": 0x10000048, "Uninscribed": 0x10000050, "Create_envoy": 0x10000053,
    "Online": 0x10000054, "Offline": 0x10000055, "IsCharacter": 0x10000056, "IsAccount": 0x10000057,
    "Shadow": 0x10000058, "Penumbraen": 0x10000059, "Gearknight": 0x1000005A, "Undead": 0x1000005B,
    "Empyrean": 0x1000005C, "Olthoi": 0x1000005D, "Olthoiacid": 0x1000005E, "Auntumerok": 0x1000005F,
    "Lugian": 0x10000060, "LockedUI": 0x10000063, "UnlockedUI": 0x10000064,
}
# fmt: on
