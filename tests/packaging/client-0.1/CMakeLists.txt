# A client of procscope 0.1.0. output.txt is what it printed with that release.
# Every later release has to build it as it is, so change nothing in this folder.
cmake_minimum_required(VERSION 3.25)
project(client CXX)
find_package(procscope 0.1 REQUIRED)
add_executable(client client.cpp)
target_link_libraries(client PRIVATE procscope::guest procscope::decode procscope::trace)
# A new enumerator would be missing from the switches.
target_compile_options(client PRIVATE -Werror=switch)
