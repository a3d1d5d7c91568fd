add_test(NAME check_includes_tests COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_includes_test.py)
