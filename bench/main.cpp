#include "mazebench/bench/command_line.hpp"

int main(int argc, char** argv) { return mazebench::run_command_line(argc, argv); }
