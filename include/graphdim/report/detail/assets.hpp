#pragma once

namespace graphdim::detail::page::assets {

/// The policy forbids every request, whatever a name may hold.
inline constexpr const char* head = R"html(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
* { box-sizing: border-box }
body { margin: 0; background: #f3f5f8; color: #1c2733;
       font: 16px/1.45 "Helvetica Neue", Helvetica, Arial, sans-serif }
main { max-width: 1230px; margin: auto; padding: 28px 24px 48px; overflow-wrap: anywhere }
h1 { font-size: 28px; line-height: 1.2; margin: 0 0 16px }
h2 { font-size: 21px; line-height: 1.25; margin: 0 0 4px }
h3 { font-size: 17px; margin: 0 }
p { margin: 0 }
a { color: #1f66ad }
.card { background: #fff; border: 1px solid #dfe4ea; border-radius: 10px; padding: 16px 20px;
        margin: 0; min-width: 0; position: relative }
.cards { display: grid; grid-template-columns: 1fr 1fr; gap: 16px; margin-bottom: 16px }
.wide { grid-column: 1 / -1 }
.answer { display: flex; align-items: center; gap: 24px }
.answer .number { font-size: 76px; font-weight: bold; line-height: 1; color: #c8501a;
                  white-space: nowrap; padding: 0 24px 0 6px; border-right: 1px solid #dfe4ea }
.muted { color: #5d6b7a; font-size: 14px }
ul, ol { margin: 8px 0 0; padding-left: 22px; font-size: 15px }
figcaption { padding-right: 84px; margin-bottom: 8px }
svg { display: block; width: 100%; height: auto }
button { position: absolute; top: 14px; right: 16px; padding: 3px 10px; font: inherit;
         font-size: 13px; color: #5d6b7a; background: #fff; border: 1px solid #dfe4ea;
         border-radius: 6px; cursor: pointer }
button:hover { color: #1f66ad; border-color: #1f66ad }
summary { cursor: pointer }
details > summary { font-weight: bold }
details.file { margin-bottom: 10px }
details.file > summary { padding: 10px 20px }
details.file[open] > summary { margin-bottom: 12px }
table { width: 100%; margin-top: 8px; border-collapse: collapse; font-size: 14px;
        font-variant-numeric: tabular-nums }
th, td { padding: 5px 16px 5px 0; border-top: 1px solid #e6eaef; text-align: left;
         vertical-align: top }
th { color: #5d6b7a; border: 0 }
th, td:not(:last-child):not(:first-child) { white-space: nowrap }
td:first-child { min-width: 10em }
code { display: block; margin: 8px 0; padding: 8px 12px; background: #f3f5f8; border-radius: 6px;
       font-size: 13px }
@media (max-width: 860px) { .cards { grid-template-columns: 1fr } }
@media print { body { background: #fff } button { display: none } .card { break-inside: avoid } }
</style>
)html";

inline constexpr const char* script = R"html(<script>
for (const button of document.querySelectorAll("figure button")) {
  button.addEventListener("click", () => {
    const markup = new XMLSerializer().serializeToString(button.parentNode.querySelector("svg"));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([markup], {type: "image/svg+xml"}));
    link.download = button.dataset.name + ".svg";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
}
</script>
)html";

}  // namespace graphdim::detail::page::assets
