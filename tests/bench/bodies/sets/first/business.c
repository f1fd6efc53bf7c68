#include "plain.h"

static bool is_working_day(int32_t days) {
  static const int holidays[] = {101, 501, 1225, 1226};
  if ((days % 7 + 10) % 7 >= 5) return false;
  Civil d = civil_from_days(days);
  for (int i = 0; i < 4; i++)
    if (holidays[i] == d.month * 100 + d.day) return false;
  return true;
}

int32_t add_working_days(int32_t start, int32_t days) {
  while (days > 0) days -= is_working_day(++start);
  return start;
}

Text age_band(int32_t born, int32_t today, char *out) {
  Civil from = civil_from_days(born), to = civil_from_days(today);
  int age = to.year - from.year;
  if (to.month < from.month || (to.month == from.month && to.day < from.day)) age--;
  Text band = age < 18   ? TEXT("under 18")
              : age < 35 ? TEXT("18-34")
              : age < 65 ? TEXT("35-64")
                         : TEXT("65 and over");
  return text_between(out, put_text(out, band));
}

static char *put_two_digits(char *out, char before, int n) {
  *out++ = before;
  *out++ = (char)('0' + n / 10);
  *out++ = (char)('0' + n % 10);
  return out;
}

Text fiscal_period(int32_t days, char *out) {
  Civil d = civil_from_days(days);
  int months = d.year * 12 + d.month - 1 + 9;
  char *end = put_number(put_text(out, TEXT("FY")), months / 12);
  end = put_number(put_text(end, TEXT("-Q")), months % 12 / 3 + 1);
  return text_between(out, put_two_digits(put_text(end, TEXT("-")), 'P', months % 12 + 1));
}

int32_t parse_us_date(Text text) {
  static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  int64_t month = parse_number(next_part(&text, '/')), day = parse_number(next_part(&text, '/'));
  int64_t year = parse_number(next_part(&text, '/'));
  if (year < 100) year += 2000;
  bool is_leap = year % 4 == 0 && (year % 100 || year % 400 == 0);
  if (month < 1 || month > 12 || day < 1 || day > lengths[month - 1] + (month == 2 && is_leap))
    abort();
  return days_from_civil((Civil){(int)year, (int)month, (int)day});
}

Text time_slot(int64_t t, int32_t minutes, char *out) {
  int64_t seconds = t / 1000000;
  seconds -= seconds % (minutes * 60);
  Civil d = civil_from_days((int32_t)(seconds / 86400));
  int minute = (int)(seconds % 86400 / 60);
  char *end = put_two_digits(put_two_digits(put_number(out, d.year), '-', d.month), '-', d.day);
  return text_between(out, put_two_digits(put_two_digits(end, ' ', minute / 60), ':', minute % 60));
}

static int64_t divide_rounding(int64_t n, int64_t divisor) {
  return (n + (n < 0 ? -divisor : divisor) / 2) / divisor;
}

int64_t income_tax(int64_t income) {
  static const struct {
    int64_t above, rate;
  } bands[] = {{12514000, 45}, {5027000, 40}, {1257000, 20}};
  int64_t tax = 0;
  for (int i = 0; i < 3; i++)
    if (income > bands[i].above) {
      tax = multiply_add(income - bands[i].above, bands[i].rate, tax);
      income = bands[i].above;
    }
  return divide_rounding(tax, 100);
}

int64_t loan_balance(int64_t balance, int64_t rate, int64_t payment, int32_t months) {
  for (int m = 0; m < months; m++) {
    int64_t interest = divide_rounding(multiply_add(balance, rate, 0), 10000);
    balance = MAX(balance + interest - payment, 0);
    if (balance >= 1000000000000) abort();
  }
  return balance;
}

Text format_money(int64_t amount, char *out) {
  char whole[20], *end = put_text(out, amount < 0 ? TEXT("-$") : TEXT("$"));
  int64_t cents = llabs(amount), count = put_number(whole, cents / 100) - whole;
  for (int i = 0; i < count; i++) {
    if (i && (count - i) % 3 == 0) *end++ = ',';
    *end++ = whole[i];
  }
  return text_between(out, put_two_digits(end, '.', (int)(cents % 100)));
}

Text human_size(int64_t bytes, char *out) {
  static const Text units[] = {{" B", 2}, {" KB", 3}, {" MB", 3}, {" GB", 3}, {" TB", 3}};
  double amount = (double)bytes;
  int unit = 0;
  for (; amount >= 1024 && unit < 4; unit++) amount /= 1024;
  int64_t tenths = llround(amount * 10);
  char *end = put_number(put_text(put_number(out, tenths / 10), TEXT(".")), tenths % 10);
  return text_between(out, put_text(end, units[unit]));
}
