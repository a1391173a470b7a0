// The JavaScript half of ask_page in system/browser.h. The page passes its services to the program as Module.services.
/* global addToLibrary, Module, UTF8ToString, stringToNewUTF8, _free, _petri_page_answers */
addToLibrary({
  petri_ask_page__deps: ['$UTF8ToString', '$stringToNewUTF8', 'free'],
  petri_ask_page__proxy: 'async',
  petri_ask_page__sig: 'vppp',
  petri_ask_page: (name, argument, answer) => {
    const given = UTF8ToString(argument);
    _free(argument);
    const reply = (text, failed) => {
      const copy = stringToNewUTF8(String(text ?? ''));
      _petri_page_answers(answer, copy, failed);
      _free(copy);
    };
    // A promise puts the call off until the program's own code has left the main thread.
    Promise.resolve()
      .then(() => Module['services'][UTF8ToString(name)](given))
      .then((result) => reply(result, false), (error) => reply(error.message, true));
  },
});
