#include "tests/support/setting.hpp"

namespace rig::test {

void Setting::fill(detail::Object& object, std::string_view entries) const {
  Table table = parse_table(object.shape().rank, entries);
  table.type = object.type().code;
  object = detail::Object(object.type(), table.shape, context);
  Random random(seed_for(entries, 0));
  load(object, table, form, random);
}

void in_every_setting(const std::function<void(const Setting&)>& example) {
  for (const Form form : kForms) {
    INFO("form: ", std::string(name_of(form)));
    example({context(), form});
  }
  for (const Form form : {Form::automatic, Form::updated}) {
    INFO("hypersparse, form: ", std::string(name_of(form)));
    example({hypersparse_context(), form});
  }
}

}  // namespace rig::test
