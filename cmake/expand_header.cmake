# Script mode: writes OUTPUT, which is the C header INPUT with its macros expanded and each declaration on one line.
# So a search finds every prototype, and a compiler's message points at it. COMPILER does the expanding.
cmake_minimum_required(VERSION 3.25)

cmake_path(REPLACE_FILENAME INPUT constants.h OUTPUT_VARIABLE type_lists)
execute_process(COMMAND "${COMPILER}" -E -P -nostdinc -x c++ -imacros "${type_lists}" "${INPUT}"
                OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[ \n]+" " " text " ${text}")
string(REPLACE "; " ";\n" text "${text}")
string(STRIP "${text}" text)
file(WRITE "${OUTPUT}" "/* Part of GraphBLAS.h, written by the build. */\n${text}\n")
