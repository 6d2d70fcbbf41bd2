cmake_minimum_required(VERSION 3.16)
project(echo C)

add_executable(echo echo.c)
# With debug information, a failure names its line.
target_compile_options(echo PRIVATE -g -Wall -Wextra)
target_link_libraries(echo rdmacm ibverbs)

enable_testing()
find_program(QPSIM qpsim HINTS ${PROJECT_SOURCE_DIR}/../.. PATH_SUFFIXES bin REQUIRED)
set(both ./echo "./echo host1")

add_test(NAME works COMMAND ${QPSIM} exec --transport iwarp,roce,ib --strict ${both})
add_test(NAME survives_loss COMMAND ${QPSIM} exec --transport iwarp,roce,ib --fault "drop: {op: send, nth: [2, 5]}" ${both})
add_test(NAME races COMMAND ${QPSIM} exec --transport iwarp --runs 100 --chaos ${both})

# A scenario says more, such as how a program must fail. Its commands count from its own folder.
configure_file(lost-for-good.yaml . COPYONLY)
add_test(NAME gives_up COMMAND ${QPSIM} run --allow-exec lost-for-good.yaml)
