#include "judge/commands/grade/roster_headings.h"

#include "judge/commands/grade/person_index.h"
#include "judge/core/support/text.h"

namespace judge {

Heading heading_of(std::string_view text) {
  using H = Heading;
  // The headings that Canvas, Moodle's language packs and hand-written lists use, each in the form that
  // compact_name() gives it.
  static const std::map<Heading, std::string_view> kSpellings{
      {H::name,
       "student students name names fullname studentname sortablename contestant participant teamname "
       "vollstandigername nomcomplet nombrecompleto nomecompleto nome nombre naam volledigenaam"},
      {H::last_name, "lastname last surname familyname nachname nom apellido apellidos cognome achternaam"},
      {H::first_name, "firstname first givenname forename vorname prenom voornaam"},
      {H::id, "id identifier canvasuserid canvasid identifiant identificador identificativo"},
      {H::sis_id,
       "sisuserid sisid sid userid studentid idnumber studentnumber studentno matrikelnummer matrikelnr"},
      {H::login, "sisloginid loginid login username user netid anmeldename benutzername"},
      {H::integration_id, "integrationid"},
      {H::root_account, "rootaccount"},
      {H::section, "section sections"},
      {H::email,
       "email mail emailaddress emailadresse adressedecourriel courriel direcciondecorreo correo "
       "indirizzoemail adrecaelectronica"},
      {H::group, "group groupname team gruppe groupe grupo gruppo groep grup"},
      {H::status, "status statut estado stato estat"},
      {H::grade,
       "grade score mark points bewertung note calificacion valutazione avaliacao nota qualificacio cijfer"},
      {H::maximum,
       "maximumgrade bestwertung bestbewertung notemaximale calificacionmaxima valutazionemassima notamaxima "
       "qualificaciomaxima"},
      {H::scale, "scale skala bareme escala scala"},
      {H::can_change,
       "gradecanbechanged bewertungkanngeandertwerden lanotepeutetremodifiee lacalificacionpuedesercambiada "
       "lavalutazionepuoesserecambiata anotapodeseralterada espotcanviarlaqualificacio"},
      {H::due, "duedate"},
      {H::submitted,
       "lastmodifiedsubmission zuletztgeandertabgabe submitted submittedat submissiontime handedin "
       "timestamp"},
      {H::graded, "lastmodifiedgrade zuletztgeandertbewertung"},
      {H::password, "password passwort motdepasse contrasena wachtwoord"},
      {H::role, "role type accounttype"},
      {H::organization, "organization organisation institution school university affiliation"},
      {H::comments,
       "feedbackcomments feedbackalskommentar feedbackparcommentaires comentariosderetroalimentacion "
       "commenti comentariosdefeedback comentarisderetroaccio"}};
  static const std::map<std::string_view, Heading> kHeadings = [] {
    std::map<std::string_view, Heading> all;
    for (const auto& [heading, spellings] : kSpellings) {
      for (const std::string_view spelling : split(spellings, ' ')) all[spelling] = heading;
    }
    return all;
  }();
  const auto found = kHeadings.find(compact_name(text));
  return found != kHeadings.end() ? found->second : Heading::other;
}

}  // namespace judge
