/* LLVM's static initialisers take a third of a short script's time and touch pages all over the executable. This moves
   them out of the list that runs at start-up, to one that backend.cpp runs before the first compilation. */
SECTIONS {
  .llvm_initialisers : {
    katachi_llvm_initialisers = .;
    KEEP(*libLLVM*.a:*(.init_array))
    katachi_llvm_initialisers_end = .;
  }
} INSERT AFTER .init_array;
