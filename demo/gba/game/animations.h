// The AP definitions, and the indices of their animations.
#pragma once

extern const struct UnitDefinition Ap_Unit;
enum { UNIT_IDLE, UNIT_WALK, UNIT_STRIKE, UNIT_ANIMATIONS };

extern const struct CursorDefinition Ap_Cursor;

extern const struct SparkleDefinition Ap_Sparkle;
enum { SPARKLE_GLINT, SPARKLE_BURST };

extern const struct StarDefinition Ap_Star;
enum { STAR_SPIN, STAR_BURST };

extern const struct FlagDefinition Ap_Flag;
