// Windows and capital letters on the front background. Places are in tiles.
#pragma once

enum { TEXT_COLUMNS = 30 };

void Text_Load(void);
void Text_DrawWindow(int left, int top, int width, int height);
/// Two rows across the screen, with a border above.
void Text_DrawBar(int top);
void Text_Clear(int left, int top, int width, int height);
void Text_Print(int x, int y, const char* text);
/// Its last digit goes at `right`.
void Text_PrintNumber(int right, int y, int number);
