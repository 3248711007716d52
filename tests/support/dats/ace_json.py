"""Our world records respelled as ACE.DatLoader's JSON, which is what the conformance set expects."""

from array import array

from importer.records import hooks
from importer.records.geometry import Frame

# For each class, `ACE's name=ours`; a lone name is the same in both but for letter case and underscores.
NAMES = {
    "Sphere": "Origin Radius",
    "CylSphere": "Origin Radius Height",
    "Plane": "N=normal D",
    "Frame": "Origin Orientation=rotation",
    "PortalPolygon": "PortalIndex=polygon_id PolygonId=portal_index",  # ACE's labels are crossed
    "Attachment": "PartId=part Frame",
    "Light": "ViewerSpaceLocation=frame Color Intensity Falloff ConeAngle",
    "Setup": "Id Flags Parts=part_ids ParentIndex=parent_indices DefaultScale=default_scales HoldingLocations "
    "ConnectionPoints PlacementFrames=placements CylSpheres Spheres Height Radius StepUpHeight StepDownHeight "
    "SortingSphere SelectionSphere Lights DefaultAnimation=default_animation_id DefaultScript=default_script_id "
    "DefaultMotionTable=default_motion_table_id DefaultSoundTable=default_sound_table_id "
    "DefaultScriptTable=default_script_table_id",
    "GfxObj": "Id Flags Surfaces=surface_ids PhysicsPolygons SortCenter Polygons DIDDegrade=degrade_id",
    "Vertex": "Origin Normal",
    "Polygon": "Stippling SidesType=sides PosSurface=front_surface VertexIds PosUVIndices=front_uvs",
    "CellStruct": "Polygons Portals=portal_polygon_ids PhysicsPolygons",
    "Environment": "Id Cells",
    "Animation": "Id Flags NumParts=part_count NumFrames=frame_count",
    "Clip": "AnimId=animation_id LowFrame HighFrame Framerate",
    "MotionData": "Bitfield Anims=clips",
    "MotionTable": "Id DefaultStyle StyleDefaults Cycles Modifiers Links",
    "Surface": "Type=flags OrigTextureId=texture_id OrigPaletteId=palette_id ColorValue=color Translucency "
    "Luminosity Diffuse",
    "SurfaceTexture": "Id Unknown=category UnknownByte=texture_type Textures=image_ids",
    "LandBlock": "Id HasObjects=has_info Terrain Height=heights",
    "Static": "Id=model_id Frame",
    "BuildingPortal": "Flags OtherCellId=other_cell OtherPortalId=other_portal StabList=visible_cells",
    "Building": "ModelId Frame NumLeaves=leaf_count Portals",
    "LandBlockInfo": "Id NumCells=cell_count Objects=statics Buildings RestrictionTables=restrictions",
    "CellPortal": "Flags PolygonId OtherCellId=other_cell OtherPortalId=other_portal",
    "EnvCell": "Id Flags Surfaces=surface_ids EnvironmentId CellStructure=structure Position=frame "
    "CellPortals=portals VisibleCells StaticObjects=statics RestrictionObj=restriction_object",
    "Scene": "Id Objects",
    "SceneObject": "ObjId=model_id BaseLoc=base Freq=frequency DisplaceX DisplaceY MinScale MaxScale MaxRotation "
    "MinSlope MaxSlope Align Orient WeenieObj=weenie",
    "Region": "Id RegionNumber=number Version RegionName=name LandDefs=land GameTime=time PartsMask=parts "
    "SkyInfo=sky RegionMisc=misc",
    "LandDefs": "NumBlockLength=blocks_long NumBlockWidth=blocks_wide SquareLength=cell_length "
    "LBlockLength=cells_per_block VertexPerCell=vertices_per_cell MaxObjHeight=max_object_height SkyHeight "
    "RoadWidth LandHeightTable=heights",
    "GameTime": "ZeroTimeOfYear ZeroYear DayLength DaysPerYear YearSpec=year_suffix TimesOfDay "
    "DaysOfTheWeek=weekdays Seasons",
    "TimeOfDay": "Start IsNight Name",
    "Season": "StartDate=start_day Name",
    "Sky": "TickSize LightTickSize DayGroups",
    "DayGroup": "ChanceOfOccur=chance DayName=name SkyObjects=objects SkyTime=keyframes",
    "SkyObject": "BeginTime EndTime BeginAngle EndAngle TexVelocityX=texture_velocity_x "
    "TexVelocityY=texture_velocity_y DefaultGFXObjectId=gfxobj_id DefaultPESObjectId=script_id Properties",
    "SkyKeyframe": "Begin DirBright=sun_brightness DirHeading=sun_heading DirPitch=sun_pitch DirColor=sun_color "
    "AmbBright=ambient_brightness AmbColor=ambient_color MinWorldFog=fog_start MaxWorldFog=fog_end "
    "WorldFogColor=fog_color WorldFog=fog_mode SkyObjReplace=replacements",
    "SkyReplacement": "ObjectIndex GFXObjId Rotate Transparent=transparency Luminosity MaxBright=max_brightness",
    "Ambience": "STBId=sound_table_id AmbientSounds=sounds",
    "AmbientSound": "SType=sound_type Volume BaseChance MinRate MaxRate",
    "SceneType": "Scenes=scene_ids",
    "TerrainType": "TerrainName=name TerrainColor=color",
    "AlphaMap": "TCode=code TexGID=texture_id",
    "TextureMerge": "BaseTexSize=base_size CornerTerrainMaps=corner_maps SideTerrainMaps=side_maps",
    "TerrainTexture": "TexGID=texture_id TexTiling=tiling MaxVertBright=max_brightness MinVertBright=min_brightness "
    "MaxVertSaturate=max_saturation MinVertSaturate=min_saturation MaxVertHue=max_hue MinVertHue=min_hue "
    "DetailTexTiling=detail_tiling DetailTexGID=detail_texture_id",
    "RegionMisc": "Version GameMapID AutotestMapId AutotestMapSize ClearCellId ClearMonsterId",
    "Ramp": "Start End Time",
    "PartRamp": "Part Start End Time",
    "SoundHook": "Id=wave_id",
    "SoundTableHook": "SoundType",
    "AttackHook": "PartIndex=part LeftX LeftY RightX RightY Radius Height",
    "ReplaceObjectHook": "PartIndex=part PartID=gfxobj_id",
    "EtherealHook": "Ethereal",
    "ScaleHook": "End Time",
    "CreateParticleHook": "EmitterInfoId=emitter_id PartIndex=part Offset EmitterId=handle",
    "DestroyParticleHook": "EmitterId=handle",
    "StopParticleHook": "EmitterId=handle",
    "NoDrawHook": "NoDraw",
    "DefaultScriptPartHook": "PartIndex=part",
    "CallScriptHook": "PES=script_id Pause",
    "SoundTweakedHook": "SoundID=wave_id Priority=probability Probability=priority Volume",  # crossed too
    "SetOmegaHook": "Axis",
    "TextureVelocityHook": "USpeed VSpeed",
    "TextureVelocityPartHook": "PartIndex=part USpeed VSpeed",
    "SetLightHook": "LightsOn",
}
NO_TREE = dict.fromkeys(("Type", "SplittingPlane", "PosNode", "NegNode", "Sphere", "InPolys"))
HOOK_WRAPPERS = {hooks.AttackHook: "AttackCone", hooks.ReplaceObjectHook: "APChange"}


def as_ace(value):
    names = next((NAMES[cls.__name__] for cls in type(value).__mro__ if cls.__name__ in NAMES), "")
    derive = DERIVED.get(type(value).__name__)
    if isinstance(value, hooks.Hook):
        payload = _renamed(value, names)
        wrapper = HOOK_WRAPPERS.get(type(value))
        return {"HookType": value.KIND, "Direction": value.direction} | ({wrapper: payload} if wrapper else payload)
    if names or derive:
        return _renamed(value, names) | (as_ace(derive(value)) if derive else {})
    if isinstance(value, dict):
        return {str(key): as_ace(item) for key, item in value.items()}
    if isinstance(value, tuple) and value and isinstance(value[0], float):
        return dict(zip({2: "UV", 3: "XYZ", 4: "WXYZ"}[len(value)], value, strict=True))
    return [as_ace(item) for item in value] if isinstance(value, list | tuple | bytes | array) else value


def _renamed(value, names):
    ours = {name.replace("_", ""): name for name in dir(value)}
    pairs = (pair.partition("=") for pair in names.split())
    return {theirs: as_ace(getattr(value, mine or ours[theirs.lower()])) for theirs, _, mine in pairs}


def _tree(node, lists_on):
    """ACE leaves a polygon list null on the nodes that do not store one."""
    if node is None:
        return None
    plain = {"Type": node.tag, "SplittingPlane": node.plane, "Sphere": node.sphere}
    plain |= {"PosNode": _tree(node.positive, lists_on), "NegNode": _tree(node.negative, lists_on)}
    plain["InPolys"] = node.polygon_ids if lists_on == ("leaves" if node.tag == "LEAF" else "branches") else None
    if node.tag == "LEAF":
        plain |= {"LeafIndex": node.leaf_index, "Solid": node.solid}
    return plain | ({"InPortals": node.portals} if node.tag == "PORT" else {})


def _mesh(mesh):
    return {
        "VertexArray": {"VertexType": 1, "Vertices": mesh.vertices},
        "PhysicsBSP": {"RootNode": _tree(mesh.physics_bsp, "leaves") or NO_TREE},
        "DrawingBSP": {"RootNode": _tree(mesh.drawing_bsp, "branches") or NO_TREE},
    }


def _frames(rows):
    return [Frame(tuple(row[:3]), tuple(row[3:])) for row in rows.tolist()]


def _unsigned(index):
    return index & 0xFFFFFFFF


# What ACE works out, nests or leaves empty, beyond the renamed fields.
DERIVED = {
    "GfxObj": _mesh,
    "CellStruct": lambda room: (
        _mesh(room)
        | {"CellBSP": {"RootNode": _tree(room.cell_bsp, None)}}
        | ({} if room.drawing_bsp else {"DrawingBSP": None})
    ),
    "Vertex": lambda vertex: {"UVs": list(vertex.uvs)},
    "Polygon": lambda polygon: {
        "NumPts": len(polygon.vertex_ids),
        "NegSurface": polygon.front_surface if polygon.sides == 1 else polygon.back_surface,
        "NegUVIndices": polygon.front_uvs if polygon.sides == 1 else polygon.back_uvs,
        "Vertices": None,
    },
    "Placement": lambda placement: {"AnimFrame": {"Frames": placement.frames, "Hooks": placement.hooks}},
    "Setup": lambda setup: {
        "AllowFreeHeading": bool(setup.flags & 4),
        "HasPhysicsBSP": bool(setup.flags & 8),
        "HasMissileFlightPlacement": 52 in setup.placements,
    },
    "Animation": lambda animation: {
        "PosFrames": [] if animation.pos_frames is None else _frames(animation.pos_frames),
        "PartFrames": [
            {"Frames": _frames(pose), "Hooks": animation.hooks.get(frame, [])}
            for frame, pose in enumerate(animation.part_frames)
        ],
    },
    "MotionData": lambda motion: {
        "Flags": bool(motion.velocity) + 2 * bool(motion.omega),
        "Velocity": motion.velocity or (0.0, 0.0, 0.0),
        "Omega": motion.omega or (0.0, 0.0, 0.0),
    },
    "Surface": lambda _: {"Id": 0},
    "Iteration": lambda it: {"Id": 0, "TotalIterations": it.total, "Ints": {first: -n for first, n in it.runs}},
    "LandBlockInfo": lambda info: {"PackMask": int(bool(info.restrictions))},
    "SkyObject": lambda _: {"TexVelocityZ": 0.0},
    "SceneType": lambda scene_type: {"StbIndex": _unsigned(scene_type.ambience)},
    "TerrainType": lambda terrain: {"SceneTypes": [*map(_unsigned, terrain.scene_types)]},
    "TextureMerge": lambda merge: {
        "RoadMaps": [{"RCode": road.code, "RoadTexGID": road.texture_id} for road in merge.road_maps],
        "TerrainDesc": [{"TerrainType": texture.terrain_type, "TerrainTex": texture} for texture in merge.textures],
    },
    "Region": lambda region: {
        "SoundInfo": {"STBDesc": region.sounds},
        "SceneInfo": {"SceneTypes": region.scene_types},
        "TerrainInfo": {
            "TerrainTypes": region.terrain_types,
            "LandSurfaces": {"Type": region.texture_merge.kind, "TexMerge": region.texture_merge},
        },
    },
}
