// The competition's interface.
#pragma once

#include <string>
#include <vector>

#include "GPPC.h"

void PreprocessMap(const std::vector<bool>& open, int width, int height, const std::string& index_file);
void* PrepareForSearch(const std::vector<bool>& open, int width, int height, const std::string& index_file);
bool GetPath(void* state, GPPC::xyLoc start, GPPC::xyLoc goal, std::vector<GPPC::xyLoc>& path);
std::string GetName();
