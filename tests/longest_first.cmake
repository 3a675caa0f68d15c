# Read by ctest. It starts the longest tests first, but on a clean checkout it has no earlier run to tell it which.
foreach(test IN LISTS end_to_end_tests_TESTS grade_tests_TESTS containment_tests_TESTS)
  if(test MATCHES "Endurance|RandomKills|EveryKindOfProblem|ValidatesWithoutError|ExportingBundled|EveryLanguage")
    set_tests_properties(${test} PROPERTIES COST 30)
  endif()
endforeach()
